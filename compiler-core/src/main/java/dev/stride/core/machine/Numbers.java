package dev.stride.core.machine;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import java.math.BigInteger;

/** Converts between run-time values and Java integers. */
public final class Numbers {
  private Numbers() {}

  /** Returns the low {@code width} bits of an integer. */
  public static RuntimeValue of(BigInteger number, int width) {
    if (width <= Long.SIZE) {
      return Bits.of(number.longValue(), width);
    }
    return new WideBits(IntegerAttribute.of(IntegerType.of(width), number).signedValue());
  }

  public static RuntimeValue of(long number, int width) {
    return width <= Long.SIZE ? Bits.of(number, width) : new WideBits(BigInteger.valueOf(number));
  }

  /** Returns the signed value of a number or a pointer, which must be fully defined. */
  public static BigInteger signed(RuntimeValue value) {
    return value instanceof WideBits wide ? wide.value() : BigInteger.valueOf(low(value));
  }

  public static BigInteger unsigned(RuntimeValue value, int width) {
    BigInteger signed = signed(value);
    return signed.signum() < 0 || signed.bitLength() > width ? signed.and(ones(width)) : signed;
  }

  /** Returns the low 64 bits of {@link #signed}. */
  public static long low(RuntimeValue value) {
    if (value instanceof Bits bits) {
      return bits.value();
    }
    return value instanceof Pointer pointer
        ? pointer.address()
        : ((WideBits) value).value().longValue();
  }

  public static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  /** Returns true if a scalar is not poison and has no {@code undef} bits. */
  public static boolean isDefined(RuntimeValue scalar) {
    return scalar != RuntimeValue.POISON && !(scalar instanceof PartialBits);
  }

  /** Returns the scalar if it is defined. Otherwise reports undefined behaviour for its role. */
  public static RuntimeValue require(RuntimeValue scalar, String role) {
    if (!isDefined(scalar)) {
      throw StopException.undefined(
          "%s is %s", role, scalar == RuntimeValue.POISON ? "poison" : "undef");
    }
    return scalar;
  }

  /** Returns the low 64 bits of what {@link #require} returns. */
  public static long requireLong(RuntimeValue scalar, String role) {
    return low(require(scalar, role));
  }
}
