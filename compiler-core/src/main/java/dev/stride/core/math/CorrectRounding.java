package dev.stride.core.math;

import dev.stride.core.support.Budget;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a function with correct rounding by Ziv's strategy: if both ends of an approximation's
 * error interval round to the same number, so does the exact value.
 */
public final class CorrectRounding {
  /** A safe bound on the relative error of {@link RealFunction#apply}, a few times 2^-53. */
  private static final double ROUGH_ERROR = 0x1p-42;

  private static final BigDecimal FINE_ERROR = BigDecimal.ONE.movePointLeft(40);

  /** The maximum magnitude of an argument's binary exponent for {@link DecimalFunctions}. */
  private static final int MAX_EXPONENT = 70;

  private static final int TICKS_PER_SERIES = 4096;

  private CorrectRounding() {}

  /**
   * Returns the bits of the result in a format no wider than a double, or null if it is a NaN or
   * its rounding cannot be decided. A unary function ignores {@code y}.
   */
  public static @Nullable BigInteger of(
      RealFunction function, double x, double y, FloatFormat format, Budget budget) {
    double rough = function.apply(x, y);
    double second = function.arity() == 1 ? x : y;
    if (Double.isNaN(rough)) {
      return null;
    } else if (isSpecialCase(function, x, second, rough)) {
      return format.fromDouble(rough);
    }
    BigInteger bits = format.fromDouble(rough * (1 - ROUGH_ERROR));
    if (format.width() < Double.SIZE && bits.equals(format.fromDouble(rough * (1 + ROUGH_ERROR)))) {
      return bits;
    }
    budget.tick(TICKS_PER_SERIES);
    BigDecimal fine =
        (isModerate(x) && isModerate(second) && (x != 0 || second != 0 || function.arity() == 1))
            ? DecimalFunctions.apply(function, new BigDecimal(x), new BigDecimal(second))
            : null;
    return fine == null ? null : round(fine, Math.copySign(1, rough) < 0, format);
  }

  /**
   * Returns at least 50 digits of a finite result other than zero, for formats that are wider than
   * a double. Returns null if no series serves this function and these arguments.
   */
  public static @Nullable BigDecimal digits(RealFunction function, BigDecimal x, BigDecimal y) {
    return isModerate(x.doubleValue()) && isModerate(y.doubleValue()) && x.signum() != 0
        ? DecimalFunctions.apply(function, x, y)
        : null;
  }

  /** Returns true if the result is exactly 0, 1, -1 or infinite, as a value or as a limit. */
  private static boolean isSpecialCase(RealFunction function, double x, double y, double result) {
    boolean isPole = function != RealFunction.ATAN2 && Math.abs(x) == 1;
    return (isPole || isZeroOrInfinite(x) || isZeroOrInfinite(y))
        && (isZeroOrInfinite(result) || Math.abs(result) == 1);
  }

  private static boolean isZeroOrInfinite(double number) {
    return number == 0 || Double.isInfinite(number);
  }

  private static boolean isModerate(double number) {
    return number == 0 || Math.abs(Math.getExponent(number)) <= MAX_EXPONENT;
  }

  /** Rounds a value, or returns null if in doubt. The sign is separate to allow for -0.0. */
  private static @Nullable BigInteger round(
      BigDecimal value, boolean negative, FloatFormat format) {
    BigDecimal error = value.abs().multiply(FINE_ERROR);
    BigInteger bits = format.round(negative, value.abs().subtract(error));
    return bits.equals(format.round(negative, value.abs().add(error))) ? bits : null;
  }
}
