package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Estimates from the parameters how much a nest has to do, for decisions at run time. */
record Workload(WorkLimit steps) {
  /** Returns the condition that the new code repays its check and its set-up. */
  Constraint isWorthwhile(List<ScheduleTree> order, int minIterations) {
    List<Constraint> cases = new ArrayList<>();
    for (ScheduledStmt stmt : ScheduledStmt.hottest(ScheduleTree.stmtsOf(order))) {
      List<Constraint> parts =
          new ArrayList<>(List.of(hasIterations(stmt, stmt.loops, Map.of(), minIterations)));
      order.stream()
          .flatMap(ScheduleTree::nodes)
          .map(node -> node instanceof ScheduleTree.RegisterTile tile ? tile.kernelOf(stmt) : null)
          .filter(Objects::nonNull)
          .forEach(kernel -> parts.add(fills(kernel)));
      cases.add(Constraint.all(parts));
    }
    Constraint any = new PolynomialBounds(Map.of()).simplify(Constraint.any(cases));
    // Where all trip counts are constant, the cost model has known them.
    return any.equals(Constraint.of(false)) ? Constraint.of(true) : any;
  }

  /** A kernel gains nothing on thin operands, which it would only copy. */
  private Constraint fills(TileKernel kernel) {
    Contraction contraction = kernel.contraction();
    Constraint isLong =
        hasIterations(
                kernel.stmt(),
                List.of(contraction.reduction()),
                Map.of(),
                CostModel.FULL_UNROLL_TRIPS)
            .and(
                hasIterations(
                    kernel.stmt(), List.of(contraction.row()), Map.of(), kernel.shape().rows()));
    ScopLoop column = contraction.column();
    return column == null
        ? isLong
        : isLong.and(hasIterations(kernel.stmt(), List.of(column), Map.of(), 2));
  }

  /**
   * Returns the condition that the box around some loops of a statement has so many points.
   *
   * @param strips the trip counts to which some of the loops are cut
   */
  Constraint hasIterations(
      ScheduledStmt stmt, List<ScopLoop> loops, Map<ScopLoop, Integer> strips, int wanted) {
    if (loops.size() == 1 && !strips.containsKey(loops.get(0))) {
      return Constraint.atLeast(
          stmt.rangeOf(loops.get(0), false, steps).max(), Polynomial.of(wanted - 1));
    }
    Polynomial product = Polynomial.of(1);
    for (ScopLoop loop : loops) {
      // The limits keep the product narrow, and do not change the answer.
      Polynomial limit = Polynomial.of(Math.min(wanted, strips.getOrDefault(loop, wanted)));
      Polynomial trips =
          QuasiAffine.minMax(
              true, List.of(Polynomial.ZERO, stmt.rangeOf(loop, false, steps).max().plus(1)));
      product = product.times(QuasiAffine.minMax(false, List.of(trips, limit)));
    }
    return Constraint.atLeast(product, Polynomial.of(wanted));
  }
}
