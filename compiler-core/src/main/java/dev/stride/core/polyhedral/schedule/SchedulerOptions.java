package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.TargetInfo;
import java.util.Set;

/**
 * The parameters of the optimiser.
 *
 * @param requireGain whether a new order has to be clearly cheaper than the old one
 * @param minIterations how many iterations a nest needs at run time for the new code to run, or 0
 * @param isParallel whether loops may run on threads
 */
public record SchedulerOptions(
    Set<Step> steps,
    int tileSize,
    boolean requireGain,
    int minIterations,
    boolean isParallel,
    Caches caches,
    TargetInfo target) {
  /** The sizes of one core's data caches in bytes. */
  public record Caches(int level1, int level2) {}

  /** The transformations that users can switch off, each by its name in lower case. */
  public enum Step {
    SCALARS,
    DISTRIBUTE,
    PERMUTE,
    JAM,
    TILE,
    SKEW,
    FUSE,
    SPLIT,
    PACK,
    ANNOTATE
  }

  public boolean allows(Step step) {
    return steps.contains(step);
  }
}
