package dev.stride.core.math;

import java.util.Locale;

/**
 * The libm functions whose results need not be correctly rounded. They are built on {@link
 * StrictMath}, so they give the same result on every machine.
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
  COSPI,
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
  SINPI,
  TAN,
  TANH,
  TGAMMA,
  ATAN2,
  HYPOT,
  POW;

  private static final double LN_2 = StrictMath.log(2);

  /** Above this, adding 1 to the square of an argument changes nothing. */
  private static final double LARGE = 0x1p28;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  public int arity() {
    return compareTo(ATAN2) >= 0 ? 2 : 1;
  }

  /** Evaluates the function. A unary function ignores {@code y}. */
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
      case COSPI -> sinPi(0.5 - Math.abs(Math.IEEEremainder(x, 2)));
      case ERF -> Math.abs(x) < 1 ? erfSeries(x) : Math.copySign(1 - erfcFraction(Math.abs(x)), x);
      case ERFC ->
          Math.abs(x) < 1 ? 1 - erfSeries(x) : x > 0 ? erfcFraction(x) : 2 - erfcFraction(-x);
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
      case SINPI -> sinPi(x);
      case TAN -> StrictMath.tan(x);
      case TANH -> StrictMath.tanh(x);
      case TGAMMA -> gamma(x);
      case ATAN2 -> StrictMath.atan2(x, y);
      case HYPOT -> StrictMath.hypot(x, y);
      // C returns 1 in these cases, where Java may return NaN.
      case POW -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
    };
  }

  /** Rounds to an integer, with ties going away from zero. */
  public static double round(double x) {
    double integer = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - integer >= 0.5 ? integer + 1 : integer, x);
  }

  /** Computes log2 exactly for powers of two, and without cancellation near 1. */
  private static double log2(double x) {
    int exponent = x > 0.5 && x < 2 ? 0 : Math.getExponent(x);
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }

  /** Computes the sine of pi times x. The argument is reduced exactly, to at most a half. */
  private static double sinPi(double x) {
    double turn = Math.IEEEremainder(x, 2);
    double reduced = Math.abs(turn) > 0.5 ? Math.copySign(1, turn) - turn : turn;
    return reduced == 0 ? Math.copySign(0, x) : StrictMath.sin(Math.PI * reduced);
  }

  /** Computes the gamma function by recurrence, reflection and Stirling's series. */
  private static double gamma(double x) {
    boolean isInteger = x == Math.rint(x);
    if (Math.abs(x) < 0x1p-54) {
      return 1 / x;
    } else if (x < 0) {
      return isInteger ? Double.NaN : -Math.PI / (x * sinPi(x)) / gamma(-x);
    } else if (x > 172) {
      return Double.POSITIVE_INFINITY;
    } else if (x < 24) {
      return x == 1 ? 1 : isInteger ? (x - 1) * gamma(x - 1) : gamma(x + 1) / x;
    }
    double r = 1 / (x * x);
    double series =
        (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r * (1.0 / 1680 - r / 1188)))) / x;
    // The power is taken in two halves, since it overflows before the result does.
    double half = StrictMath.pow(x, x / 2 - 0.25);
    return Math.sqrt(2 * Math.PI) * StrictMath.exp(series) * (half * StrictMath.exp(-x)) * half;
  }

  private static double asinh(double x) {
    double size = Math.abs(x);
    return Math.copySign(
        size > LARGE
            ? StrictMath.log(size) + LN_2
            : StrictMath.log1p(size + x * x / (1 + StrictMath.hypot(1, x))),
        x);
  }

  /** Evaluates the series 7.1.6 of Abramowitz and Stegun, the better method below 1. */
  private static double erfSeries(double x) {
    double sum = 1;
    for (int term = 24; term > 0; term--) {
      sum = 1 + sum * 2 * x * x / (2 * term + 1);
    }
    return 2 / Math.sqrt(Math.PI) * x * StrictMath.exp(-x * x) * sum;
  }

  /** Evaluates the continued fraction 7.1.14 of Abramowitz and Stegun, the better from 1 up. */
  private static double erfcFraction(double x) {
    double denominator = x;
    for (int term = 200; term > 0; term--) {
      denominator = x + term / 2.0 / denominator;
    }
    return StrictMath.exp(-x * x) / Math.sqrt(Math.PI) / denominator;
  }
}
