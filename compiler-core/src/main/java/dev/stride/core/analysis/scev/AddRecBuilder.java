package dev.stride.core.analysis.scev;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.PoisonAnalysis;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds addrecs for a loop's carried values, like LLVM's {@code createAddRecFromPHI}. */
final class AddRecBuilder {
  /** An addrec whose step is an addrec is found a round later, so this limits the degree. */
  private static final int MOST_ROUNDS = 4;

  private final ValueTable table;
  private final SCEVFactory algebra;
  private final NestedLoop loop;

  AddRecBuilder(ValueTable table, NestedLoop loop) {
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
    Map<ValueInfo, Merge.Carried> open = new LinkedHashMap<>();
    for (LocalValue value : Merges.valuesOf(loop.header())) {
      if (table.describes(value) && table.merges.of(value) instanceof Merge.Carried carried) {
        open.put(table.get(value), carried);
      }
    }
    for (int round = 0; round < MOST_ROUNDS && !open.isEmpty(); round++) {
      int before = open.size();
      List<Value> nextValues = open.values().stream().map(Merge.Carried::next).toList();
      TentativeEvaluation.of(table, loop, nextValues, () -> resolveSome(open));
      if (open.size() == before) {
        break;
      }
    }
    open.keySet().forEach(description -> description.expression = table.unknown(description));
  }

  private void resolveCounter(NestedLoop.Counting counting) {
    RegionFlow.Dimension dimension = counting.dimension();
    SCEV lower = new AffineMapBuilder(table).of(dimension.lower());
    SCEV step = table.of(dimension.step());
    if (lower != null && lower.precedes(loop) && step.precedes(loop)) {
      int flags = NoWrapFlags.of(!dimension.unsigned());
      settle(table.get(counting.counter()), algebra.recurrence(loop, lower, step, flags));
    }
  }

  /** Solves all values before it records any, so that each sees the others as unknowns. */
  private void resolveSome(Map<ValueInfo, Merge.Carried> open) {
    Map<ValueInfo, SCEV> solved = new LinkedHashMap<>();
    open.forEach(
        (description, carried) -> {
          SCEV solution =
              solve(table.unknown(description), table.of(carried.initial()), carried.next());
          if (solution != null) {
            solved.put(description, solution);
          } else {
            new UnknownBuilder(table, description).given(null, carried);
          }
        });
    solved.forEach(
        (description, solution) -> {
          Merge.Carried carried = requireNonNull(open.remove(description));
          boolean adds = table.of(carried.next()).is(Kind.SUM);
          if (settle(description, solution) && solution.isAffineIn(loop) && adds) {
            new NoWrapInference(table).noteCarried(description, carried);
          }
        });
  }

  private boolean settle(ValueInfo description, SCEV expression) {
    boolean fits = SCEVFactory.isWithinLimits(expression);
    description.expression = fits ? expression : null;
    return fits;
  }

  private @Nullable SCEV solve(SCEV self, SCEV start, Value nextValue) {
    SCEV next = table.of(nextValue);
    if (!start.precedes(loop)) {
      return null;
    } else if (next == self || next == start || Constants.isPoison(nextValue)) {
      return start;
    } else if (next.is(Kind.SUM) && next.operands().contains(self)) {
      List<SCEV> others = new ArrayList<>(next.operands());
      others.remove(self);
      SCEV step = algebra.sum(others);
      boolean isRegular = step.precedes(loop) || step.isAddRecIn(loop);
      return isRegular ? algebra.recurrence(loop, List.of(start, step)) : null;
    }
    return next.isAffineIn(loop) ? lagging(start, next) : null;
  }

  /**
   * Matches a value that is one iteration behind an addrec. The result evaluates the start and the
   * step even if the program does not, so both must be defined wherever that addrec is.
   */
  private @Nullable SCEV lagging(SCEV start, SCEV leader) {
    PoisonAnalysis defined = new PoisonAnalysis(algebra, List.of(leader));
    boolean lags =
        start.isPointer() == leader.isPointer()
            && algebra.sum(start, leader.step()) == leader.start()
            && defined.covers(start)
            && defined.covers(leader.step());
    return lags ? algebra.recurrence(loop, List.of(start, leader.step())) : null;
  }
}
