package dev.stride.core.machine;

/** An integer or a floating-point number of up to 64 bits, with its top bit repeated above it. */
public record Bits(long value) implements RuntimeValue {
  public static final Bits ZERO = new Bits(0);
  public static final Bits TRUE = new Bits(-1);

  public static Bits of(boolean truth) {
    return truth ? TRUE : ZERO;
  }

  /** From the low {@code width} bits. */
  public static Bits of(long value, int width) {
    return new Bits(wrap(value, width));
  }

  public static long wrap(long value, int width) {
    return width == 0 ? 0 : value << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  /** The low {@code width} bits, and zeros above them. */
  public static long zeroExtend(long value, int width) {
    return width >= Long.SIZE ? value : value & ~(-1L << width);
  }
}
