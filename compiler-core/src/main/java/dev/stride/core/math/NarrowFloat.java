package dev.stride.core.math;

import java.util.OptionalLong;

/** The IEEE-style formats that a double represents exactly, including their NaN payloads. */
public enum NarrowFloat {
  HALF(5, 10),
  BFLOAT(8, 7),
  SINGLE(8, 23);

  private static final int DOUBLE_FRACTION_BITS = 52;
  private static final long DOUBLE_FRACTION = (1L << DOUBLE_FRACTION_BITS) - 1;
  private static final long DOUBLE_INFINITY = 0x7FFL << DOUBLE_FRACTION_BITS;

  private final int exponentBits;
  private final int fractionBits;

  NarrowFloat(int exponentBits, int fractionBits) {
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
  }

  /** Returns the bits of the double with the same value. */
  public long widen(long bits) {
    long sign = (bits >>> (exponentBits + fractionBits)) << 63;
    int exponent = (int) (bits >>> fractionBits) & maxExponent();
    long fraction = bits & ((1L << fractionBits) - 1);
    if (exponent == maxExponent()) {
      return sign | DOUBLE_INFINITY | fraction << (DOUBLE_FRACTION_BITS - fractionBits);
    }
    long significand = exponent == 0 ? fraction : fraction | 1L << fractionBits;
    int scale = Math.max(exponent, 1) - bias() - fractionBits;
    return sign | Double.doubleToRawLongBits(Math.scalb((double) significand, scale));
  }

  /** Converts the bits of a double to this format. The result is empty if that is inexact. */
  public OptionalLong narrowExactly(long doubleBits) {
    long sign = (doubleBits >>> 63) << (exponentBits + fractionBits);
    long bits = sign | truncate(doubleBits & Long.MAX_VALUE);
    return widen(bits) == doubleBits ? OptionalLong.of(bits) : OptionalLong.empty();
  }

  private long truncate(long magnitudeBits) {
    double magnitude = Double.longBitsToDouble(magnitudeBits);
    long fraction = (magnitudeBits & DOUBLE_FRACTION) >>> (DOUBLE_FRACTION_BITS - fractionBits);
    int exponent = Math.getExponent(magnitude) + bias();
    if (exponent <= 0) {
      return (long) Math.scalb(magnitude, bias() - 1 + fractionBits);
    }
    return (long) Math.min(exponent, maxExponent()) << fractionBits | fraction;
  }

  private int maxExponent() {
    return (1 << exponentBits) - 1;
  }

  private int bias() {
    return maxExponent() / 2;
  }
}
