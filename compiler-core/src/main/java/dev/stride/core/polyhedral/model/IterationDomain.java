package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import java.util.stream.IntStream;

/** The counter values for which some code runs, inside {@code depth} loops. */
public record IterationDomain(PresburgerSet points, int depth) {
  /** Returns the points at which each of the loops has finished at least so many iterations. */
  public PresburgerSet after(int iterations, Space space) {
    return space.where(
        points,
        Constraint.all(
            IntStream.range(0, depth)
                .mapToObj(
                    level ->
                        Constraint.atLeast(QuasiAffine.counter(level), Polynomial.of(iterations)))
                .toList()));
  }
}
