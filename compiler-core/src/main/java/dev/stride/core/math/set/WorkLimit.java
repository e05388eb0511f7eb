package dev.stride.core.math.set;

import dev.stride.core.support.Budget;

/**
 * An allowance for work on integer sets. It counts steps and not time, so that an input always gets
 * the same answer.
 */
public final class WorkLimit {
  /** Thrown when the allowance is used up. Whoever gave it must then assume the worst. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exhausted() {
      super("out of steps", null, false, false);
    }
  }

  private final Budget budget;
  private long left;

  public WorkLimit(Budget budget, long allowance) {
    this.budget = budget;
    this.left = allowance;
  }

  public void spend(int steps) {
    budget.tick(steps);
    left -= steps;
    if (left < 0) {
      throw new Exhausted();
    }
  }

  public Budget budget() {
    return budget;
  }
}
