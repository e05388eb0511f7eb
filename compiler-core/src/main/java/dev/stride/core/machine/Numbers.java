package dev.stride.core.machine;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import java.math.BigInteger;

/** Converts between data and numbers of any size. */
public final class Numbers {
  private Numbers() {}

  /** From the low {@code width} bits. */
  public static Datum of(BigInteger number, int width) {
    if (width <= Long.SIZE) {
      return Bits.of(number.longValue(), width);
    }
    return new WideBits(IntegerAttribute.of(IntegerType.of(width), number).signedValue());
  }

  public static Datum of(long number, int width) {
    return width <= Long.SIZE ? Bits.of(number, width) : new WideBits(BigInteger.valueOf(number));
  }

  /** Of a number or a pointer that has no undefined bits. */
  public static BigInteger signed(Datum datum) {
    return datum instanceof WideBits wide ? wide.value() : BigInteger.valueOf(low(datum));
  }

  public static BigInteger unsigned(Datum datum, int width) {
    BigInteger signed = signed(datum);
    return signed.signum() < 0 || signed.bitLength() > width ? signed.and(ones(width)) : signed;
  }

  /** The low 64 bits of {@link #signed}. */
  public static long low(Datum datum) {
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
  public static boolean isDefined(Datum scalar) {
    return scalar != Datum.POISON && !(scalar instanceof PartialBits);
  }

  /** A scalar that the behaviour depends on; {@code role} names it if it is not defined. */
  public static Datum require(Datum scalar, String role) {
    if (!isDefined(scalar)) {
      throw Stop.undefined("%s is %s", role, scalar == Datum.POISON ? "poison" : "undef");
    }
    return scalar;
  }

  /** The low 64 bits of what {@link #require} gives. */
  public static long requireLong(Datum scalar, String role) {
    return low(require(scalar, role));
  }
}
