package dev.stride.core.support;

/** Limits on the input that do not depend on configuration. */
public final class Limits {
  /** The maximum nesting depth. It makes recursion over types, constants and regions safe. */
  public static final int MAX_NESTING = 256;

  /** The maximum length of a number. Decimal conversion cannot be interrupted at a deadline. */
  public static final int MAX_DIGITS = 20_000;

  private Limits() {}
}
