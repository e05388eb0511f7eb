package dev.stride.core.machine;

import java.math.BigInteger;

/**
 * A scalar with some {@code undef} bits, such as a bit field whose neighbours were never written.
 *
 * @param sample one of its possible values
 * @param undef the mask of undef bits, which is positive
 */
public record PartialBits(RuntimeValue sample, BigInteger undef, int width)
    implements RuntimeValue {
  /** The bits of an undef byte. They are not 0, so that a program that relies on them shows it. */
  static final byte FILLER = (byte) 0xA5;

  public static RuntimeValue of(RuntimeValue sample, BigInteger undef, int width) {
    BigInteger mask = undef.and(Numbers.ones(width));
    return mask.signum() == 0 ? sample : new PartialBits(sample, mask, width);
  }

  /** Returns the value that results if the undef bits are taken from {@code bits}. */
  public RuntimeValue with(BigInteger bits) {
    BigInteger all = Numbers.unsigned(sample, width).andNot(undef).or(bits.and(undef));
    return sample instanceof Pointer ? new Pointer(null, all.longValue()) : Numbers.of(all, width);
  }

  public static RuntimeValue sampleOf(RuntimeValue value) {
    return value instanceof PartialBits partial ? partial.sample : value;
  }

  public static BigInteger undefOf(RuntimeValue value) {
    return value instanceof PartialBits partial ? partial.undef : BigInteger.ZERO;
  }
}
