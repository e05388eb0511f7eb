package dev.stride.core.ir;

import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An integer constant, stored sign-extended from the width of its type.
 *
 * @param value the integer, or its low 64 bits if it does not fit in a long
 * @param wide the integer if it does not fit in a long, and otherwise null
 */
public record IntegerAttribute(IntegralType type, long value, @Nullable BigInteger wide)
    implements TypedAttribute {

  public static final IntegerAttribute TRUE = of(IntegerType.I1, 1);
  public static final IntegerAttribute FALSE = of(IntegerType.I1, 0);

  public static IntegerAttribute of(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Returns the integer truncated to the width of the type. */
  public static IntegerAttribute of(IntegralType type, long number) {
    return new IntegerAttribute(type, type.wrap(number), null);
  }

  /** Returns the integer truncated to the width of the type. */
  public static IntegerAttribute of(IntegralType type, BigInteger number) {
    int width = type.width();
    BigInteger wrapped = width == 0 ? BigInteger.ZERO : IntegerOperator.signed(number, width);
    return new IntegerAttribute(
        type, wrapped.longValue(), wrapped.bitLength() < Long.SIZE ? null : wrapped);
  }

  public boolean fitsInLong() {
    return wide == null;
  }

  public boolean is(long number) {
    return wide == null && value == number;
  }

  public BigInteger unsignedValue() {
    return IntegerOperator.unsigned(signedValue(), type.width());
  }

  /** Returns the low 64 bits of {@link #unsignedValue}. */
  public long unsignedLong() {
    return type.width() >= Long.SIZE ? value : value & ~(-1L << type.width());
  }

  public BigInteger signedValue() {
    return wide != null ? wide : BigInteger.valueOf(value);
  }
}
