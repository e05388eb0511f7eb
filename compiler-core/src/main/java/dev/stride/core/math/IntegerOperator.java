package dev.stride.core.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The binary operators on fixed-width integers that the dialects share. */
public enum IntegerOperator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  SIGNED_DIVIDE,
  UNSIGNED_DIVIDE,
  SIGNED_CEILING_DIVIDE,
  UNSIGNED_CEILING_DIVIDE,
  SIGNED_FLOOR_DIVIDE,
  SIGNED_REMAINDER,
  UNSIGNED_REMAINDER,
  AND,
  OR,
  XOR,
  SHIFT_LEFT,
  SIGNED_SHIFT_RIGHT,
  UNSIGNED_SHIFT_RIGHT,
  SIGNED_MAXIMUM,
  UNSIGNED_MAXIMUM,
  SIGNED_MINIMUM,
  UNSIGNED_MINIMUM;

  /** Reinterprets a signed integer of the given width as unsigned. */
  public static BigInteger unsigned(BigInteger signed, int width) {
    return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(width)) : signed;
  }

  /** Truncates any integer to the given width, and reads the result as unsigned. */
  public static BigInteger wrap(BigInteger number, int width) {
    return (number.signum() >= 0 && number.bitLength() <= width)
        ? number
        : number.and(Interval.ofWidth(width, false).max());
  }

  /** Truncates any integer to the given width, and reads the result as signed. */
  public static BigInteger signed(BigInteger number, int width) {
    if (number.bitLength() < width) {
      return number;
    }
    BigInteger low = wrap(number, width);
    return low.testBit(width - 1) ? low.subtract(BigInteger.ONE.shiftLeft(width)) : low;
  }

  public boolean isCommutative() {
    return switch (this) {
      case ADD, MULTIPLY, AND, OR, XOR -> true;
      default -> compareTo(SIGNED_MAXIMUM) >= 0;
    };
  }

  /** Returns true for a division or a remainder, which is undefined for a divisor of 0. */
  public boolean divides() {
    return compareTo(SIGNED_DIVIDE) >= 0 && compareTo(UNSIGNED_REMAINDER) <= 0;
  }

  public boolean shifts() {
    return this == SHIFT_LEFT || this == SIGNED_SHIFT_RIGHT || this == UNSIGNED_SHIFT_RIGHT;
  }

  public boolean isUnsigned() {
    return switch (this) {
      case UNSIGNED_DIVIDE,
          UNSIGNED_CEILING_DIVIDE,
          UNSIGNED_REMAINDER,
          UNSIGNED_SHIFT_RIGHT,
          UNSIGNED_MAXIMUM,
          UNSIGNED_MINIMUM ->
          true;
      default -> false;
    };
  }

  /** Returns the untruncated result for signed operands, or null if it is undefined or poison. */
  public @Nullable BigInteger apply(BigInteger signedLeft, BigInteger signedRight, int width) {
    BigInteger left = isUnsigned() ? unsigned(signedLeft, width) : signedLeft;
    BigInteger right = isUnsigned() || shifts() ? unsigned(signedRight, width) : signedRight;
    if (shifts() && right.compareTo(BigInteger.valueOf(width)) >= 0) {
      return null;
    }
    if (divides()
        && (right.signum() == 0 || (!isUnsigned() && left.divide(right).bitLength() >= width))) {
      return null;
    }
    return switch (this) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case SIGNED_DIVIDE, UNSIGNED_DIVIDE -> left.divide(right);
      case SIGNED_CEILING_DIVIDE, UNSIGNED_CEILING_DIVIDE ->
          divide(left, right, RoundingMode.CEILING);
      case SIGNED_FLOOR_DIVIDE -> divide(left, right, RoundingMode.FLOOR);
      case SIGNED_REMAINDER, UNSIGNED_REMAINDER -> left.remainder(right);
      case AND -> left.and(right);
      case OR -> left.or(right);
      case XOR -> left.xor(right);
      case SHIFT_LEFT -> left.shiftLeft(right.intValue());
      case SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT -> left.shiftRight(right.intValue());
      case SIGNED_MAXIMUM, UNSIGNED_MAXIMUM -> left.max(right);
      case SIGNED_MINIMUM, UNSIGNED_MINIMUM -> left.min(right);
    };
  }

  private static BigInteger divide(BigInteger left, BigInteger right, RoundingMode mode) {
    return new BigDecimal(left).divide(new BigDecimal(right), 0, mode).toBigInteger();
  }
}
