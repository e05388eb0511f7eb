package dev.stride.core.math;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Prints floating-point numbers with the same decimal digits as {@code APFloat::toString}. */
public final class Decimals {
  /** The number of digits that LLVM's printers try first. */
  public static final int SHORT = 6;

  /** LLVM approximates log10(2) as 59/196. */
  private static final int DIGITS = 59;

  private static final int BITS = 196;
  private static final int MAX_PADDING = 3;

  private Decimals() {}

  /** Returns the number of digits that distinguishes all numbers of a format. */
  public static int fullPrecision(FloatFormat format) {
    return 2 + (format.fractionBits() + 1) * DIGITS / BITS;
  }

  /**
   * Rounds as LLVM does, which truncates spare digits first. That is why 0.7, which is 0.69999...,
   * has no short form while 0.3 has one. Users' CHECK lines depend on this.
   */
  public static BigDecimal round(BigDecimal exact, int precision) {
    int neededBits = (precision * BITS + DIGITS - 1) / DIGITS;
    int spareDigits = Math.max(0, exact.unscaledValue().bitLength() - neededBits) * DIGITS / BITS;
    return exact
        .setScale(exact.scale() - spareDigits, RoundingMode.DOWN)
        .round(new MathContext(precision, RoundingMode.HALF_UP));
  }

  /** Returns a form such as {@code 1.500000e+02}. */
  public static String shortForm(BigDecimal magnitude) {
    String digits = magnitude.unscaledValue().toString();
    int exponent = digits.length() - 1 - magnitude.scale();
    return digits.charAt(0)
        + "."
        + (digits + "000000").substring(1, 1 + SHORT)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** Returns a form such as {@code 0.699999988}, {@code 9.99999974E-6} or {@code 16777216}. */
  public static String longForm(BigDecimal magnitude, int precision) {
    BigDecimal bare = magnitude.stripTrailingZeros();
    String digits = bare.unscaledValue().toString();
    int exponent = digits.length() - 1 - bare.scale();
    if (-bare.scale() <= MAX_PADDING && exponent < precision && -exponent <= MAX_PADDING) {
      return bare.toPlainString();
    }
    String fraction = digits.length() == 1 ? "0" : digits.substring(1);
    return digits.charAt(0) + "." + fraction + (exponent < 0 ? "E" : "E+") + exponent;
  }
}
