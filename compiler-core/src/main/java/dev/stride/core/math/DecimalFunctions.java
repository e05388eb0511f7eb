package dev.stride.core.math;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates elementary functions by Taylor series, to far more digits than any format has. For
 * arguments between 2^-70 and 2^70 in magnitude, at least 50 digits of a result are correct.
 */
final class DecimalFunctions {
  private static final MathContext DIGITS = new MathContext(100);
  private static final BigDecimal ONE = BigDecimal.ONE;
  private static final BigDecimal TWO = BigDecimal.valueOf(2);
  private static final BigDecimal HALF = new BigDecimal("0.5");

  /** The series converge quickly for arguments below this. */
  private static final BigDecimal SMALL = new BigDecimal("0.01");

  /** Beyond this argument, exp overflows or underflows in every format up to a double. */
  private static final BigDecimal MAX_EXPONENT = BigDecimal.valueOf(1000);

  private static final BigDecimal HALF_PI = atan(ONE).multiply(TWO);
  private static final BigDecimal LN_2 = log(TWO);
  private static final BigDecimal LN_10 = log(BigDecimal.TEN);

  private DecimalFunctions() {}

  /** Evaluates a function where it is finite. Returns null if it has no series here. */
  static @Nullable BigDecimal apply(RealFunction function, BigDecimal x, BigDecimal y) {
    return switch (function) {
      case ACOS -> atan2(sqrt(ONE.subtract(x.multiply(x))), x);
      case ACOSH -> log(x.add(sqrt(x.multiply(x).subtract(ONE))));
      case ASIN -> atan2(x, sqrt(ONE.subtract(x.multiply(x))));
      case ASINH -> withSignOf(x, log(x.abs().add(sqrt(x.multiply(x).add(ONE)))));
      case ATAN -> atan(x);
      case ATANH -> log(divide(ONE.add(x), ONE.subtract(x))).multiply(HALF);
      case CBRT -> withSignOf(x, exp(divide(log(x.abs()), BigDecimal.valueOf(3))));
      case COS -> sin(x.add(HALF_PI));
      case COSH -> exp(x).add(exp(x.negate()), DIGITS).multiply(HALF);
      case EXP -> exp(x);
      case EXP2 -> exp(x.multiply(LN_2));
      case EXP10 -> exp(x.multiply(LN_10));
      case EXPM1 -> exp(x).subtract(ONE, DIGITS);
      case LOG -> log(x);
      case LOG2 -> divide(log(x), LN_2);
      case LOG10 -> divide(log(x), LN_10);
      case LOG1P -> log(x.add(ONE));
      case SIN -> sin(x);
      case SINH -> exp(x).subtract(exp(x.negate()), DIGITS).multiply(HALF);
      case TAN -> divide(sin(x), sin(x.add(HALF_PI)));
      case TANH -> ONE.subtract(divide(TWO, exp(x.multiply(TWO)).add(ONE, DIGITS)), DIGITS);
      case ATAN2 -> atan2(x, y);
      case POW -> power(x, y);
      case COSPI, ERF, ERFC, HYPOT, RSQRT, SINPI, TGAMMA -> null;
    };
  }

  private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(divisor, DIGITS);
  }

  private static BigDecimal sqrt(BigDecimal x) {
    return x.round(DIGITS).sqrt(DIGITS);
  }

  private static BigDecimal withSignOf(BigDecimal sign, BigDecimal magnitude) {
    return sign.signum() < 0 ? magnitude.negate() : magnitude;
  }

  /** Computes a power. The exponent must be an integer if the base is negative. */
  private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
    BigDecimal magnitude = exp(exponent.multiply(log(base.abs())));
    return exponent.toBigInteger().testBit(0) ? withSignOf(base, magnitude) : magnitude;
  }

  /** Sums a series whose term n is term n - 1 times {@code factor * above(n) / below(n)}. */
  private static BigDecimal series(
      BigDecimal first, BigDecimal factor, IntToLongFunction above, IntToLongFunction below) {
    BigDecimal negligible = first.abs().movePointLeft(DIGITS.getPrecision());
    BigDecimal sum = first;
    BigDecimal term = first;
    for (int number = 1; term.abs().compareTo(negligible) > 0; number++) {
      BigDecimal scaled = factor.multiply(BigDecimal.valueOf(above.applyAsLong(number)));
      term = divide(term.multiply(scaled), BigDecimal.valueOf(below.applyAsLong(number)));
      sum = sum.add(term, DIGITS);
    }
    return sum;
  }

  private static BigDecimal exp(BigDecimal x) {
    BigDecimal bounded = x.min(MAX_EXPONENT).max(MAX_EXPONENT.negate()).round(DIGITS);
    return bounded.abs().compareTo(SMALL) > 0
        ? exp(bounded.multiply(HALF)).pow(2, DIGITS)
        : series(ONE, bounded, number -> 1, number -> number);
  }

  /** Estimates the logarithm in a double, and corrects the estimate by the series of atanh. */
  private static BigDecimal log(BigDecimal x) {
    BigDecimal guess = new BigDecimal(StrictMath.log(x.doubleValue()));
    BigDecimal rest = divide(x, exp(guess));
    BigDecimal ratio = divide(rest.subtract(ONE), rest.add(ONE));
    return guess.add(oddPowers(ratio, ratio.multiply(ratio, DIGITS)).multiply(TWO), DIGITS);
  }

  /** Returns {@code x + x * factor / 3 + x * factor^2 / 5 + ...}. */
  private static BigDecimal oddPowers(BigDecimal x, BigDecimal factor) {
    return series(x, factor, number -> 2L * number - 1, number -> 2L * number + 1);
  }

  private static BigDecimal atan(BigDecimal x) {
    BigDecimal square = x.multiply(x, DIGITS);
    return x.abs().compareTo(SMALL) > 0
        ? atan(divide(x, ONE.add(sqrt(ONE.add(square))))).multiply(TWO)
        : oddPowers(x, square.negate());
  }

  private static BigDecimal atan2(BigDecimal y, BigDecimal x) {
    if (x.signum() == 0) {
      return withSignOf(y, HALF_PI);
    }
    BigDecimal angle = atan(divide(y, x));
    return x.signum() > 0 ? angle : angle.add(withSignOf(y, HALF_PI.multiply(TWO)));
  }

  private static BigDecimal sin(BigDecimal x) {
    BigDecimal angle = x.remainder(HALF_PI.multiply(BigDecimal.valueOf(4))).round(DIGITS);
    BigDecimal factor = angle.multiply(angle, DIGITS).negate();
    return series(angle, factor, number -> 1, number -> 2L * number * (2L * number + 1));
  }
}
