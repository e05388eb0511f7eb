package dev.stride.core.analysis.scev;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Definedness;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.algebra.Wraps;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.semantics.RegionFlow;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds which of the values that a loop carries are recurrences. */
final class Recurrences {
  /** A step that is itself a recurrence is found a round later, so this is the highest degree. */
  private static final int MOST_ROUNDS = 4;

  private final Descriptions table;
  private final Algebra algebra;
  private final NestedLoop loop;

  Recurrences(Descriptions table, NestedLoop loop) {
    this.table = table;
    this.algebra = table.algebra;
    this.loop = loop;
  }

  void resolve() {
    if (loop.shape() instanceof NestedLoop.Counting counting) {
      resolveCounter(counting);
      if (counting.flow().initial().isEmpty()) {
        return;
      }
    }
    Map<Description, Merge.Carried> open = new LinkedHashMap<>();
    for (LocalValue value : Merges.valuesOf(loop.header())) {
      if (table.describes(value) && table.merges.of(value) instanceof Merge.Carried carried) {
        open.put(table.get(value), carried);
      }
    }
    for (int round = 0; round < MOST_ROUNDS && !open.isEmpty(); round++) {
      int before = open.size();
      Preview.of(
          table,
          loop,
          open.values().stream().map(Merge.Carried::next).toList(),
          () -> resolveSome(open));
      if (open.size() == before) {
        break;
      }
    }
    open.keySet().forEach(description -> description.expression = table.unknown(description));
  }

  private void resolveCounter(NestedLoop.Counting counting) {
    RegionFlow.Dimension dimension = counting.dimension();
    Expression lower = new AffineMaps(table).of(dimension.lower());
    if (lower != null && lower.precedes(loop) && table.of(dimension.step()).precedes(loop)) {
      settle(
          table.get(counting.counter()),
          algebra.recurrence(
              loop, lower, table.of(dimension.step()), Wraps.of(!dimension.unsigned())));
    }
  }

  /** All are solved before any is settled, so that each still sees the others as unknowns. */
  private void resolveSome(Map<Description, Merge.Carried> open) {
    Map<Description, Expression> solved = new LinkedHashMap<>();
    open.forEach(
        (description, carried) -> {
          Expression solution =
              solve(table.unknown(description), table.of(carried.initial()), carried.next());
          if (solution != null) {
            solved.put(description, solution);
          } else {
            algebra
                .ranges()
                .give(
                    table.unknown(description),
                    new Unknowns(table, description).given(null, carried));
          }
        });
    solved.forEach(
        (description, solution) -> {
          Merge.Carried carried = requireNonNull(open.remove(description));
          boolean adds = table.of(carried.next()).is(Kind.SUM);
          if (settle(description, solution) && solution.isAffineIn(loop) && adds) {
            new Promises(table).noteCarried(description, carried);
          }
        });
  }

  private boolean settle(Description description, Expression expression) {
    boolean fits = Algebra.isWithinLimits(expression);
    description.expression = fits ? expression : null;
    return fits;
  }

  private @Nullable Expression solve(Expression self, Expression start, Value nextValue) {
    Expression next = table.of(nextValue);
    if (!start.precedes(loop)) {
      return null;
    } else if (next == self || next == start || Constants.isPoison(nextValue)) {
      return start;
    } else if (next.is(Kind.SUM) && next.operands().contains(self)) {
      List<Expression> others = new ArrayList<>(next.operands());
      others.remove(self);
      Expression step = algebra.sum(others);
      boolean isRegular = step.precedes(loop) || (step.is(Kind.RECURRENCE) && step.loop() == loop);
      return isRegular ? algebra.recurrence(loop, List.of(start, step)) : null;
    }
    return next.isAffineIn(loop) ? lagging(start, next) : null;
  }

  /**
   * A value that is what a recurrence was one iteration earlier. Its closed form reads the start
   * and the step even when the program reads neither, so they must be defined wherever the
   * recurrence is.
   */
  private @Nullable Expression lagging(Expression start, Expression leader) {
    Definedness defined = new Definedness(algebra, List.of(leader));
    boolean lags =
        start.isPointer() == leader.isPointer()
            && algebra.sum(start, leader.step()) == leader.start()
            && defined.covers(start)
            && defined.covers(leader.step());
    return lags ? algebra.recurrence(loop, List.of(start, leader.step())) : null;
  }
}
