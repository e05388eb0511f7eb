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
  private static final int MAX_ROUNDS = 4;

  private final ValueTable table;
  private final SCEVFactory factory;
  private final NestedLoop loop;

  AddRecBuilder(ValueTable table, NestedLoop loop) {
    this.table = table;
    this.factory = table.factory;
    this.loop = loop;
  }

  void resolve() {
    if (loop.shape() instanceof NestedLoop.Counting counting) {
      resolveCounter(counting);
      if (counting.flow().initial().isEmpty()) {
        return;
      }
    }
    Map<ValueInfo, Merge.Carried> pending = new LinkedHashMap<>();
    for (LocalValue value : Merges.valuesOf(loop.header())) {
      if (table.isSCEVable(value) && table.merges.of(value) instanceof Merge.Carried carried) {
        pending.put(table.get(value), carried);
      }
    }
    for (int round = 0; round < MAX_ROUNDS && !pending.isEmpty(); round++) {
      int before = pending.size();
      List<Value> nextValues = pending.values().stream().map(Merge.Carried::next).toList();
      TentativeEvaluation.of(table, loop, nextValues, () -> resolveSome(pending));
      if (pending.size() == before) {
        break;
      }
    }
    pending.keySet().forEach(info -> info.expr = table.unknown(info));
  }

  private void resolveCounter(NestedLoop.Counting counting) {
    RegionFlow.Dimension dimension = counting.dimension();
    SCEV lower = new AffineMapBuilder(table).of(dimension.lower());
    SCEV step = table.of(dimension.step());
    if (lower != null && lower.isInvariantIn(loop) && step.isInvariantIn(loop)) {
      int flags = NoWrapFlags.of(!dimension.unsigned());
      record(table.get(counting.counter()), factory.addRecExpr(loop, lower, step, flags));
    }
  }

  /** Solves all values before it records any, so that each sees the others as unknowns. */
  private void resolveSome(Map<ValueInfo, Merge.Carried> pending) {
    Map<ValueInfo, SCEV> solved = new LinkedHashMap<>();
    pending.forEach(
        (info, carried) -> {
          SCEV solution = solve(table.unknown(info), table.of(carried.initial()), carried.next());
          if (solution != null) {
            solved.put(info, solution);
          } else {
            new UnknownBuilder(table, info).record(null, carried);
          }
        });
    solved.forEach(
        (info, solution) -> {
          Merge.Carried carried = requireNonNull(pending.remove(info));
          boolean adds = table.of(carried.next()).is(Kind.ADD);
          if (record(info, solution) && solution.isAffineIn(loop) && adds) {
            new NoWrapInference(table).inferForPhi(info, carried);
          }
        });
  }

  private boolean record(ValueInfo info, SCEV expr) {
    boolean fits = SCEVFactory.isWithinLimits(expr);
    info.expr = fits ? expr : null;
    return fits;
  }

  private @Nullable SCEV solve(SCEV self, SCEV start, Value nextValue) {
    SCEV next = table.of(nextValue);
    if (!start.isInvariantIn(loop)) {
      return null;
    } else if (next == self || next == start || Constants.isPoison(nextValue)) {
      return start;
    } else if (next.is(Kind.ADD) && next.operands().contains(self)) {
      List<SCEV> others = new ArrayList<>(next.operands());
      others.remove(self);
      SCEV step = factory.addExpr(others);
      boolean isRegular = step.isInvariantIn(loop) || step.isAddRecIn(loop);
      return isRegular ? factory.addRecExpr(loop, List.of(start, step)) : null;
    }
    return next.isAffineIn(loop) ? matchShifted(start, next) : null;
  }

  /**
   * Matches a value that is one iteration behind an addrec. The result evaluates the start and the
   * step even if the program does not, so both must be defined wherever that addrec is.
   */
  private @Nullable SCEV matchShifted(SCEV start, SCEV ahead) {
    PoisonAnalysis defined = new PoisonAnalysis(factory, List.of(ahead));
    boolean lags =
        start.isPointer() == ahead.isPointer()
            && factory.addExpr(start, ahead.step()) == ahead.start()
            && defined.isDefined(start)
            && defined.isDefined(ahead.step());
    return lags ? factory.addRecExpr(loop, List.of(start, ahead.step())) : null;
  }
}
