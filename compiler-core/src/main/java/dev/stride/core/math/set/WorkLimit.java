package dev.stride.core.math.set;

import dev.stride.core.support.Budget;

/** Limits the work on integer sets in steps, not time, like isl's {@code max_operations}. */
public final class WorkLimit {
  /** Reports that the limit is reached. Whoever set the limit must then assume the worst. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exhausted() {
      super("out of steps", null, false, false);
    }
  }

  private final Budget budget;
  private long remaining;

  public WorkLimit(Budget budget, long maxSteps) {
    this.budget = budget;
    this.remaining = maxSteps;
  }

  public void spend(int steps) {
    budget.tick(steps);
    remaining -= steps;
    if (remaining < 0) {
      throw new Exhausted();
    }
  }

  public Budget budget() {
    return budget;
  }
}
