package dev.stride.core.polyhedral.schedule;

import java.util.Set;

/**
 * The parameters of the optimiser.
 *
 * @param mustGain whether a new order has to be clearly cheaper than the old one
 */
public record SchedulerOptions(Set<Step> steps, int tileSize, boolean mustGain) {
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
