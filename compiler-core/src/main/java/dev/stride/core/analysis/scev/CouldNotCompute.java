package dev.stride.core.analysis.scev;

import java.util.Locale;

/** The reason why an exit has no exact count, or a select of pointers has no closed form. */
public enum CouldNotCompute {
  NO_EXIT("it has no exit"),
  SKIPPED_EXIT("the exit is not tested in every iteration"),
  NO_COUNTER("the exit does not test a value that changes by a fixed step"),
  VARYING_BOUND("the bound changes in the loop"),
  UNKNOWN_DIRECTION("the counter may not move towards the bound"),
  MAY_WRAP("the counter may wrap before it reaches the bound"),
  MAY_MISS("the counter may step over the value that ends the loop"),
  JOINT_CONDITION("the loop ends only when two conditions hold at once"),
  TOO_COMPLEX("a bound has no closed form, or the count is too large"),
  DIFFERENT_BASES("the two pointers have different bases"),
  VARIABLE_OFFSETS("neither offset is constant, nor is their difference"),
  UNAVAILABLE("one pointer depends on a value that exists only on its own path");

  private final String explanation;

  CouldNotCompute(String explanation) {
    this.explanation = explanation;
  }

  /** Returns the code that remarks and structured results show. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String explanation() {
    return explanation;
  }
}
