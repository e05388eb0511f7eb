package dev.stride.core.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A binary floating-point format, like {@code llvm::fltSemantics}, with conversions in software.
 *
 * @param fractionBits the number of significand bits after the leading one
 */
public record FloatFormat(int exponentBits, int fractionBits, int bias, Style style) {
  /** How a format uses the bit patterns that IEEE 754 reserves. */
  public enum Style {
    IEEE,
    /** The format is like IEEE, but stores the leading one. */
    EXPLICIT_ONE,
    /** There is no infinity, and only the largest magnitude is a NaN. */
    ONE_NAN,
    /** There is no infinity, and the pattern of negative zero is the NaN. */
    UNSIGNED_ZERO,
    /** Every pattern is a number. */
    FINITE,
    /** There is no sign and no zero, and the largest pattern is a NaN. */
    POWERS_OF_TWO
  }

  public static FloatFormat ieee(int exponentBits, int fractionBits) {
    return of(exponentBits, fractionBits, Style.IEEE);
  }

  /** Returns a format with the usual exponent bias. */
  public static FloatFormat of(int exponentBits, int fractionBits, Style style) {
    return new FloatFormat(exponentBits, fractionBits, (1 << (exponentBits - 1)) - 1, style);
  }

  public int width() {
    return magnitudeBits() + (style == Style.POWERS_OF_TWO ? 0 : 1);
  }

  private int magnitudeBits() {
    return exponentBits + storedBits();
  }

  private int storedBits() {
    return fractionBits + (style == Style.EXPLICIT_ONE ? 1 : 0);
  }

  private boolean hasInfinity() {
    return style == Style.IEEE || style == Style.EXPLICIT_ONE;
  }

  private static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  public boolean isNegative(BigInteger bits) {
    return bits.testBit(magnitudeBits());
  }

  /** Returns the exact absolute value, or null for an infinity or a NaN. */
  public @Nullable BigDecimal magnitude(BigInteger bits) {
    BigInteger unsigned = bits.clearBit(magnitudeBits());
    if (unsigned.compareTo(maxFinite()) > 0
        || (style == Style.UNSIGNED_ZERO && unsigned.signum() == 0 && isNegative(bits))) {
      return null;
    }
    int exponent = unsigned.shiftRight(storedBits()).intValue();
    BigInteger significand = unsigned.and(ones(storedBits()));
    if (exponent > 0 || style == Style.POWERS_OF_TWO) {
      significand = significand.setBit(fractionBits);
    }
    if (significand.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int zeros = significand.getLowestSetBit();
    int scale = Math.max(exponent, minExponent()) - bias - fractionBits + zeros;
    BigInteger odd = significand.shiftRight(zeros);
    return scale >= 0
        ? new BigDecimal(odd.shiftLeft(scale))
        : new BigDecimal(odd.multiply(BigInteger.valueOf(5).pow(-scale)), -scale);
  }

  private int minExponent() {
    return style == Style.POWERS_OF_TWO ? 0 : 1;
  }

  /** Returns the bits of the largest finite number. */
  private BigInteger maxFinite() {
    BigInteger all = ones(magnitudeBits());
    return switch (style) {
      case IEEE, EXPLICIT_ONE -> all.clearBit(storedBits());
      case ONE_NAN, POWERS_OF_TWO -> all.clearBit(0);
      case UNSIGNED_ZERO, FINITE -> all;
    };
  }

  /** Returns the binary exponent of a finite number other than zero, like C's {@code ilogb}. */
  public int exponent(BigInteger bits) {
    BigInteger unsigned = bits.clearBit(magnitudeBits());
    int field = unsigned.shiftRight(storedBits()).intValue();
    return field > 0 ? field - bias : unsigned.bitLength() - bias - fractionBits;
  }

  /** Returns the bits of the nearest number, with ties going to even. */
  public BigInteger round(boolean negative, BigDecimal magnitude) {
    return round(negative, magnitude, BigDecimal.ONE, RoundingMode.HALF_EVEN);
  }

  /** Returns the bits of the exact quotient of two magnitudes, rounded once. */
  public BigInteger round(
      boolean negative, BigDecimal dividend, BigDecimal divisor, RoundingMode mode) {
    RoundingMode ofMagnitude =
        switch (mode) {
          case FLOOR -> negative ? RoundingMode.UP : RoundingMode.DOWN;
          case CEILING -> negative ? RoundingMode.DOWN : RoundingMode.UP;
          default -> mode;
        };
    int scale = Math.max(dividend.scale(), divisor.scale());
    BigInteger unsigned =
        dividend.signum() == 0
            ? BigInteger.ZERO
            : roundPositive(
                dividend.setScale(scale).unscaledValue(),
                divisor.setScale(scale).unscaledValue(),
                ofMagnitude);
    if (unsigned.compareTo(maxFinite()) > 0) {
      return ofMagnitude == RoundingMode.DOWN ? largest(negative) : overflow(negative);
    }
    return signed(negative && (style != Style.UNSIGNED_ZERO || unsigned.signum() != 0), unsigned);
  }

  /** Returns the bits of the finite number of this sign that is furthest from zero. */
  public BigInteger largest(boolean negative) {
    return signed(negative, maxFinite());
  }

  private BigInteger roundPositive(
      BigInteger numerator, BigInteger denominator, RoundingMode mode) {
    int power = numerator.bitLength() - denominator.bitLength();
    if (quotient(numerator, denominator, power, RoundingMode.DOWN).signum() == 0) {
      power--;
    }
    int exponent = Math.max(power + bias, minExponent());
    BigInteger significand = quotient(numerator, denominator, exponent - bias - fractionBits, mode);
    // The leading one adds to the exponent, and so does a carry out of the fraction.
    BigInteger exponentField = BigInteger.valueOf(exponent - 1L).shiftLeft(fractionBits);
    BigInteger packed = exponentField.add(significand).max(BigInteger.ZERO);
    return style == Style.EXPLICIT_ONE ? withLeadingOne(packed) : packed;
  }

  private static BigInteger quotient(
      BigInteger numerator, BigInteger denominator, int power, RoundingMode mode) {
    return new BigDecimal(numerator.shiftLeft(Math.max(0, -power)))
        .divide(new BigDecimal(denominator.shiftLeft(Math.max(0, power))), 0, mode)
        .toBigInteger();
  }

  private BigInteger withLeadingOne(BigInteger packed) {
    BigInteger exponent = packed.shiftRight(fractionBits);
    BigInteger bits = exponent.shiftLeft(storedBits()).or(packed.and(ones(fractionBits)));
    return exponent.signum() == 0 ? bits : bits.setBit(fractionBits);
  }

  private BigInteger signed(boolean negative, BigInteger unsigned) {
    return negative && style != Style.POWERS_OF_TWO ? unsigned.setBit(magnitudeBits()) : unsigned;
  }

  /** Returns infinity if the format has one, or else a NaN, or else the largest number. */
  private BigInteger overflow(boolean negative) {
    if (hasInfinity()) {
      BigInteger infinity = ones(exponentBits).shiftLeft(fractionBits);
      return signed(negative, style == Style.IEEE ? infinity : withLeadingOne(infinity));
    }
    return style == Style.UNSIGNED_ZERO
        ? signed(true, BigInteger.ZERO)
        : signed(negative, ones(magnitudeBits()));
  }

  /** Returns the bits of the number nearest to a double. A NaN loses its payload. */
  public BigInteger fromDouble(double value) {
    boolean negative = Double.doubleToRawLongBits(value) < 0;
    if (Double.isFinite(value)) {
      return round(negative, new BigDecimal(Math.abs(value)));
    }
    return Double.isNaN(value) && hasInfinity()
        ? overflow(false).setBit(fractionBits - 1)
        : overflow(negative);
  }

  /** Returns the nearest double. A NaN loses its payload. */
  public double toDouble(BigInteger bits) {
    BigDecimal magnitude = magnitude(bits);
    if (magnitude == null && !(hasInfinity() && bits.equals(overflow(isNegative(bits))))) {
      return Double.NaN;
    }
    double unsigned = magnitude == null ? Double.POSITIVE_INFINITY : magnitude.doubleValue();
    return isNegative(bits) ? -unsigned : unsigned;
  }
}
