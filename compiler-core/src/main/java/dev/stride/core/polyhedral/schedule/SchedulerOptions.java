package dev.stride.core.polyhedral.schedule;

import java.util.Set;

/**
 * What the optimiser may do.
 *
 * @param mustGain whether a new order has to be clearly cheaper than the old
 */
public record SchedulerOptions(Set<Step> steps, int tileSize, boolean mustGain) {
  /** Each can be switched off. */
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
