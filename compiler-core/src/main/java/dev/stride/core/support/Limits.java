package dev.stride.core.support;

/** Bounds on input that do not depend on configuration. */
public final class Limits {
  /**
   * How deeply anything may nest. It is what allows recursion over types, constants and regions.
   */
  public static final int NESTING = 256;

  /** Converting a number to and from decimal cannot be interrupted, so it has to stay short. */
  public static final int LITERAL_DIGITS = 20_000;

  private Limits() {}
}
