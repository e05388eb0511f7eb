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
  private static final int SET_UP_OF_A_KERNEL = 4;
  private static final int MIN_SIDE_OF_DOT_PRODUCTS = 32;

  /** Returns the condition that the new code repays its check and its set-up. */
  Constraint isWorthwhile(List<ScheduleTree> order, int minIterations) {
    List<Constraint> cases = new ArrayList<>();
    for (ScheduledStmt stmt : ScheduledStmt.hottest(ScheduleTree.stmtsOf(order))) {
      cases.add(
          order.stream()
              .flatMap(ScheduleTree::nodes)
              .map(
                  node ->
                      node instanceof ScheduleTree.RegisterTile tile ? tile.kernelOf(stmt) : null)
              .filter(Objects::nonNull)
              .findAny()
              .map(kernel -> repays(kernel, minIterations))
              .orElseGet(() -> hasIterations(stmt, stmt.loops, Map.of(), minIterations)));
    }
    Constraint any = new PolynomialBounds(Map.of()).simplify(Constraint.any(cases));
    // Where all trip counts are constant, the cost model has known them.
    return any.equals(Constraint.of(false)) ? Constraint.of(true) : any;
  }

  /**
   * A kernel has more to set up than other loops, and gains nothing on thin operands, which it
   * would only copy.
   */
  Constraint repays(TileKernel kernel, int minIterations) {
    Contraction contraction = kernel.contraction();
    ScheduledStmt stmt = kernel.stmt();
    int side = contraction.isVectorisedInSource() ? MIN_SIDE_OF_DOT_PRODUCTS : 0;
    Constraint isLong =
        hasIterations(stmt, stmt.loops, Map.of(), SET_UP_OF_A_KERNEL * minIterations)
            .and(hasTrips(stmt, contraction.reduction(), CostModel.FULL_UNROLL_TRIPS))
            .and(hasTrips(stmt, contraction.row(), Math.max(side, kernel.shape().rows())));
    ScopLoop column = contraction.column();
    TileKernel.Blocking blocking = kernel.blocking();
    // Panels that span the whole reduction cost page faults too.
    int columns = (blocking != null && blocking.steps() == null) ? kernel.shape().columns() / 2 : 2;
    return column == null ? isLong : isLong.and(hasTrips(stmt, column, Math.max(side, columns)));
  }

  private Constraint hasTrips(ScheduledStmt stmt, ScopLoop loop, int wanted) {
    return Constraint.atLeast(stmt.rangeOf(loop, false, steps).max(), Polynomial.of(wanted - 1));
  }

  /**
   * Returns the condition that the box around some loops of a statement has so many points.
   *
   * @param strips the trip counts to which some of the loops are cut
   */
  Constraint hasIterations(
      ScheduledStmt stmt, List<ScopLoop> loops, Map<ScopLoop, Integer> strips, int wanted) {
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
