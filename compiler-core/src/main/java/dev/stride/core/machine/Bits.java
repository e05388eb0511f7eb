package dev.stride.core.machine;

/** The bits of an integer or floating-point value of up to 64 bits, sign-extended to a long. */
public record Bits(long value) implements RuntimeValue {
  public static final Bits ZERO = new Bits(0);
  public static final Bits TRUE = new Bits(-1);

  public static Bits of(boolean condition) {
    return condition ? TRUE : ZERO;
  }

  /** Returns the low {@code width} bits of {@code value}, sign-extended. */
  public static Bits of(long value, int width) {
    return new Bits(wrap(value, width));
  }

  public static long wrap(long value, int width) {
    return width == 0 ? 0 : value << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  /** Returns the low {@code width} bits of {@code value}, zero-extended. */
  public static long zeroExtend(long value, int width) {
    return width >= Long.SIZE ? value : value & ~(-1L << width);
  }
}
