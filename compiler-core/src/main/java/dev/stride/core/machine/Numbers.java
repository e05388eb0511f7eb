package dev.stride.core.machine;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import java.math.BigInteger;

/** Converts between data and numbers of any size. */
public final class Numbers {
  private Numbers() {}

  /** From the low {@code width} bits. */
  public static RuntimeValue of(BigInteger number, int width) {
    if (width <= Long.SIZE) {
      return Bits.of(number.longValue(), width);
    }
    return new WideBits(IntegerAttribute.of(IntegerType.of(width), number).signedValue());
  }

  public static RuntimeValue of(long number, int width) {
    return width <= Long.SIZE ? Bits.of(number, width) : new WideBits(BigInteger.valueOf(number));
  }

  /** Of a number or a pointer that has no undefined bits. */
  public static BigInteger signed(RuntimeValue datum) {
    return datum instanceof WideBits wide ? wide.value() : BigInteger.valueOf(low(datum));
  }

  public static BigInteger unsigned(RuntimeValue datum, int width) {
    BigInteger signed = signed(datum);
    return signed.signum() < 0 || signed.bitLength() > width ? signed.and(ones(width)) : signed;
  }

  /** The low 64 bits of {@link #signed}. */
  public static long low(RuntimeValue datum) {
    if (datum instanceof Bits bits) {
      return bits.value();
    }
    return datum instanceof Pointer pointer
        ? pointer.address()
        : ((WideBits) datum).value().longValue();
  }

  public static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  /** Whether a scalar is neither poison nor in any part {@code undef}. */
  public static boolean isDefined(RuntimeValue scalar) {
    return scalar != RuntimeValue.POISON && !(scalar instanceof PartialBits);
  }

  /** A scalar that the behaviour depends on; {@code role} names it if it is not defined. */
  public static RuntimeValue require(RuntimeValue scalar, String role) {
    if (!isDefined(scalar)) {
      throw StopException.undefined(
          "%s is %s", role, scalar == RuntimeValue.POISON ? "poison" : "undef");
    }
    return scalar;
  }

  /** The low 64 bits of what {@link #require} gives. */
  public static long requireLong(RuntimeValue scalar, String role) {
    return low(require(scalar, role));
  }
}
