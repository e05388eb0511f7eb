package dev.stride.core.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An integer, held as a signed number of its type's width.
 *
 * @param value the number, or its low 64 bits if it is wide
 * @param wide the number, only if a long cannot hold it
 */
public record IntegerAttribute(IntegerType type, long value, @Nullable BigInteger wide)
    implements TypedAttribute {

  /** Wraps any number to the type's width. */
  public static IntegerAttribute of(IntegerType type, BigInteger number) {
    BigInteger wrapped = number;
    if (number.bitLength() >= type.width()) {
      BigInteger modulus = BigInteger.ONE.shiftLeft(type.width());
      wrapped = number.and(modulus.subtract(BigInteger.ONE));
      wrapped = wrapped.testBit(type.width() - 1) ? wrapped.subtract(modulus) : wrapped;
    }
    return new IntegerAttribute(
        type, wrapped.longValue(), wrapped.bitLength() < Long.SIZE ? null : wrapped);
  }

  public boolean fitsInLong() {
    return wide == null;
  }

  public boolean is(long number) {
    return wide == null && value == number;
  }

  public BigInteger signedValue() {
    return wide != null ? wide : BigInteger.valueOf(value);
  }
}
