package dev.stride.core.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The binary operators on fixed-width integers that the dialects share. */
public enum IntegerOperator {
  ADD,
  SUB,
  MUL,
  SDIV,
  UDIV,
  CEIL_SDIV,
  CEIL_UDIV,
  FLOOR_SDIV,
  SREM,
  UREM,
  AND,
  OR,
  XOR,
  SHL,
  ASHR,
  LSHR,
  SMAX,
  UMAX,
  SMIN,
  UMIN;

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
      case ADD, MUL, AND, OR, XOR -> true;
      default -> compareTo(SMAX) >= 0;
    };
  }

  /** Returns true for a division or a remainder, which is undefined for a divisor of 0. */
  public boolean isDivRem() {
    return compareTo(SDIV) >= 0 && compareTo(UREM) <= 0;
  }

  public boolean isShift() {
    return this == SHL || this == ASHR || this == LSHR;
  }

  public boolean isUnsigned() {
    return switch (this) {
      case UDIV, CEIL_UDIV, UREM, LSHR, UMAX, UMIN -> true;
      default -> false;
    };
  }

  /** Returns the untruncated result for signed operands, or null if it is undefined or poison. */
  public @Nullable BigInteger apply(BigInteger signedLeft, BigInteger signedRight, int width) {
    BigInteger left = isUnsigned() ? unsigned(signedLeft, width) : signedLeft;
    BigInteger right = isUnsigned() || isShift() ? unsigned(signedRight, width) : signedRight;
    if (isShift() && right.compareTo(BigInteger.valueOf(width)) >= 0) {
      return null;
    }
    if (isDivRem()
        && (right.signum() == 0 || (!isUnsigned() && left.divide(right).bitLength() >= width))) {
      return null;
    }
    return switch (this) {
      case ADD -> left.add(right);
      case SUB -> left.subtract(right);
      case MUL -> left.multiply(right);
      case SDIV, UDIV -> left.divide(right);
      case CEIL_SDIV, CEIL_UDIV -> divide(left, right, RoundingMode.CEILING);
      case FLOOR_SDIV -> divide(left, right, RoundingMode.FLOOR);
      case SREM, UREM -> left.remainder(right);
      case AND -> left.and(right);
      case OR -> left.or(right);
      case XOR -> left.xor(right);
      case SHL -> left.shiftLeft(right.intValue());
      case ASHR, LSHR -> left.shiftRight(right.intValue());
      case SMAX, UMAX -> left.max(right);
      case SMIN, UMIN -> left.min(right);
    };
  }

  private static BigInteger divide(BigInteger left, BigInteger right, RoundingMode mode) {
    return new BigDecimal(left).divide(new BigDecimal(right), 0, mode).toBigInteger();
  }
}
