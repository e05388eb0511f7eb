package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the bounds on a contraction's step that its kernel has to keep for a whole tile. */
final class KernelBounds {
  private KernelBounds() {}

  /**
   * Returns the bounds of the domain that depend on the row or the column, and those that keep an
   * operand from being one that the same tile computes.
   */
  static List<Row> of(Contraction contraction, List<Hyperplane> planes, SearchState state) {
    List<Row> bounds = new ArrayList<>(contraction.domain().asInequalities());
    for (DependenceEdge edge : state.edges()) {
      for (Hyperplane plane :
          edge.target.equals(contraction.stmt()) ? planes : List.<Hyperplane>of()) {
        Row bound =
            edge.mayCarry(edge.distance(plane))
                ? sourceIsEarlier(edge, plane, state.steps())
                : null;
        // A bound that the domain does not nearly imply would take most steps from the kernel.
        if (bound != null
            && contraction.hasUnitCoefficients(bound)
            && contraction.domain().implies(bound.plus(1), state.steps())) {
          bounds.add(bound);
        }
      }
    }
    return bounds.stream()
        .filter(
            bound ->
                contraction.coefficient(bound, contraction.reduction()) != 0
                    && (contraction.coefficient(bound, contraction.row()) != 0
                        || contraction.coefficient(bound, contraction.column()) != 0))
        .distinct()
        .toList();
  }

  /**
   * Returns the constraint on the target that its source lies on an earlier hyperplane, or null if
   * the source's hyperplane is no function of the target's counters.
   */
  private static @Nullable Row sourceIsEarlier(
      DependenceEdge edge, Hyperplane plane, WorkLimit steps) {
    Space space = edge.space();
    int firstOfTarget = space.counter(space.depth() / 2);
    BasicSet distances =
        edge.pairs
            .addEquality(edge.distance(plane).minus(Row.variable(space.spare())))
            .projectOutRational(each -> space.isCounter(each) && each < firstOfTarget, steps)
            .simplify(steps);
    for (Row equality : distances.equalities()) {
      if (equality.coefficient(space.spare()).equals(BigInteger.ONE)) {
        List<Row> images =
            Lists.tabulate(
                space.dimensions(),
                each -> Row.variable(each < firstOfTarget ? each : each - space.depth() / 2));
        return Row.variable(space.spare()).minus(equality).plus(-1).compose(images);
      }
    }
    return null;
  }
}
