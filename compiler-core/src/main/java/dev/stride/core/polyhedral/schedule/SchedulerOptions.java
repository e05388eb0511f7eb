package dev.stride.core.polyhedral.schedule;

import java.util.Set;

/**
 * The parameters of the optimiser.
 *
 * @param requireGain whether a new order has to be clearly cheaper than the old one
 */
public record SchedulerOptions(Set<Step> steps, int tileSize, boolean requireGain) {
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
    ANNOTATE
  }

  public boolean allows(Step step) {
    return steps.contains(step);
  }
}
