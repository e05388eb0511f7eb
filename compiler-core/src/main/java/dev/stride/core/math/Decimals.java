package dev.stride.core.math;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes floating-point numbers in decimal with the digits that LLVM's tools choose. */
public final class Decimals {
  /** How many digits the tools try first. */
  public static final int SHORT = 6;

  /** They take 59/196 for the logarithm of 2. */
  private static final int DIGITS = 59;

  private static final int BITS = 196;
  private static final int MOST_PADDING = 3;

  private Decimals() {}

  /** How many digits tell apart all numbers of a format. */
  public static int fullPrecision(FloatFormat format) {
    return 2 + (format.fractionBits() + 1) * DIGITS / BITS;
  }

  /**
   * The tools drop spare digits before they round. That is why 0.7, which is 0.69999..., has no
   * short form while 0.3 has; users' CHECK lines depend on it.
   */
  public static BigDecimal round(BigDecimal exact, int precision) {
    int neededBits = (precision * BITS + DIGITS - 1) / DIGITS;
    int spareDigits = Math.max(0, exact.unscaledValue().bitLength() - neededBits) * DIGITS / BITS;
    return exact
        .setScale(exact.scale() - spareDigits, RoundingMode.DOWN)
        .round(new MathContext(precision, RoundingMode.HALF_UP));
  }

  /** Such as {@code 1.500000e+02}. */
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

  /** Such as {@code 0.699999988} or {@code 9.99999974E-6}; a whole number may have no point. */
  public static String longForm(BigDecimal magnitude, int precision) {
    BigDecimal bare = magnitude.stripTrailingZeros();
    String digits = bare.unscaledValue().toString();
    int exponent = digits.length() - 1 - bare.scale();
    if (-bare.scale() <= MOST_PADDING && exponent < precision && -exponent <= MOST_PADDING) {
      return bare.toPlainString();
    }
    String fraction = digits.length() == 1 ? "0" : digits.substring(1);
    return digits.charAt(0) + "." + fraction + (exponent < 0 ? "E" : "E+") + exponent;
  }
}
