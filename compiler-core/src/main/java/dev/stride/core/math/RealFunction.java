package dev.stride.core.math;

import java.util.Locale;

/**
 * The functions of the maths library that are not rounded exactly. They build on {@link
 * StrictMath}, so the result is the same everywhere. Each is called by its name in lower case.
 */
public enum RealFunction {
  ACOS,
  ACOSH,
  ASIN,
  ASINH,
  ATAN,
  ATANH,
  CBRT,
  COS,
  COSH,
  ERF,
  ERFC,
  EXP,
  EXP2,
  EXP10,
  EXPM1,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  RSQRT,
  SIN,
  SINH,
  TAN,
  TANH,
  ATAN2,
  HYPOT,
  POW;

  private static final double LN_2 = StrictMath.log(2);

  /** Past this, adding 1 to the square changes nothing. */
  private static final double LARGE = 0x1p28;

  /**
   * Below this the series of erf is the more exact, and above it the continued fraction of erfc.
   */
  private static final double ERF_SERIES_END = 1;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  public int arity() {
    return compareTo(ATAN2) >= 0 ? 2 : 1;
  }

  /** A function of one argument ignores {@code y}. */
  public double apply(double x, double y) {
    return switch (this) {
      case ACOS -> StrictMath.acos(x);
      case ACOSH ->
          x < 1
              ? Double.NaN
              : x > LARGE
                  ? StrictMath.log(x) + LN_2
                  : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
      case ASIN -> StrictMath.asin(x);
      case ASINH -> asinh(x);
      case ATAN -> StrictMath.atan(x);
      case ATANH -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2;
      case CBRT -> StrictMath.cbrt(x);
      case COS -> StrictMath.cos(x);
      case COSH -> StrictMath.cosh(x);
      case ERF ->
          Math.abs(x) < ERF_SERIES_END
              ? erfNearZero(x)
              : Math.copySign(1 - erfcFarOut(Math.abs(x)), x);
      case ERFC ->
          Math.abs(x) < ERF_SERIES_END
              ? 1 - erfNearZero(x)
              : x > 0 ? erfcFarOut(x) : 2 - erfcFarOut(-x);
      case EXP -> StrictMath.exp(x);
      case EXP2 -> StrictMath.pow(2, x);
      case EXP10 -> StrictMath.pow(10, x);
      case EXPM1 -> StrictMath.expm1(x);
      case LOG -> StrictMath.log(x);
      case LOG2 -> log2(x);
      case LOG10 -> StrictMath.log10(x);
      case LOG1P -> StrictMath.log1p(x);
      case RSQRT -> 1 / Math.sqrt(x);
      case SIN -> StrictMath.sin(x);
      case SINH -> StrictMath.sinh(x);
      case TAN -> StrictMath.tan(x);
      case TANH -> StrictMath.tanh(x);
      case ATAN2 -> StrictMath.atan2(x, y);
      case HYPOT -> StrictMath.hypot(x, y);
      // C and Java disagree on these.
      case POW -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
    };
  }

  /** To a whole number, with halves going away from zero. */
  public static double round(double x) {
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
  }

  /** Exact for powers of two, and free of cancellation near 1. */
  private static double log2(double x) {
    int exponent = x > 0.5 && x < 2 ? 0 : Math.getExponent(x);
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }

  private static double asinh(double x) {
    double size = Math.abs(x);
    return Math.copySign(
        size > LARGE
            ? StrictMath.log(size) + LN_2
            : StrictMath.log1p(size + x * x / (1 + StrictMath.hypot(1, x))),
        x);
  }

  /** Abramowitz and Stegun 7.1.6. */
  private static double erfNearZero(double x) {
    double sum = 1;
    for (int term = 24; term > 0; term--) {
      sum = 1 + sum * 2 * x * x / (2 * term + 1);
    }
    return 2 / Math.sqrt(Math.PI) * x * StrictMath.exp(-x * x) * sum;
  }

  /** Abramowitz and Stegun 7.1.14. */
  private static double erfcFarOut(double x) {
    double denominator = x;
    for (int term = 200; term > 0; term--) {
      denominator = x + term / 2.0 / denominator;
    }
    return StrictMath.exp(-x * x) / Math.sqrt(Math.PI) / denominator;
  }
}
