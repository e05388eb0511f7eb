package dev.stride.core.ir;

import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;

/**
 * A floating-point constant, stored as bits so that NaN payloads and signed zeros survive.
 *
 * @param highBits bits 64 and up, for the formats that have them
 */
public record FloatAttribute(FloatType type, long bits, long highBits) implements TypedAttribute {
  public static FloatAttribute ofBits(FloatType type, BigInteger bits) {
    return new FloatAttribute(type, bits.longValue(), bits.shiftRight(Long.SIZE).longValue());
  }

  /** Returns the value of the type that is nearest to {@code value}. A NaN loses its payload. */
  public static FloatAttribute nearest(FloatType type, double value) {
    return switch (type) {
      case DOUBLE -> new FloatAttribute(type, Double.doubleToLongBits(value), 0);
      case FLOAT ->
          new FloatAttribute(type, Integer.toUnsignedLong(Float.floatToIntBits((float) value)), 0);
      default -> ofBits(type, type.format().fromDouble(value));
    };
  }

  public BigInteger allBits() {
    return IntegerOperator.unsigned(BigInteger.valueOf(highBits), Long.SIZE)
        .shiftLeft(Long.SIZE)
        .or(IntegerOperator.unsigned(BigInteger.valueOf(bits), Long.SIZE));
  }

  /** Returns the nearest double, which is exact for types of up to 64 bits. */
  public double doubleValue() {
    return switch (type) {
      case DOUBLE -> Double.longBitsToDouble(bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      default -> type.format().toDouble(allBits());
    };
  }
}
