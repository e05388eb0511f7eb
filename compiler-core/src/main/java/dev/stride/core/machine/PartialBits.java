package dev.stride.core.machine;

import java.math.BigInteger;

/**
 * A scalar of which some bits are {@code undef}, as in a bit field whose neighbours were never
 * written.
 *
 * @param sample one value that it may have
 * @param unknown the bits that may be otherwise; positive
 */
public record PartialBits(RuntimeValue sample, BigInteger unknown) implements RuntimeValue {
  /** What undefined bytes hold. It is not 0, so that relying on them shows. */
  static final byte FILLER = (byte) 0xA5;

  public static RuntimeValue of(RuntimeValue sample, BigInteger unknown) {
    return unknown.signum() == 0 ? sample : new PartialBits(sample, unknown);
  }

  public static RuntimeValue sampleOf(RuntimeValue datum) {
    return datum instanceof PartialBits partial ? partial.sample : datum;
  }

  public static BigInteger unknownOf(RuntimeValue datum) {
    return datum instanceof PartialBits partial ? partial.unknown : BigInteger.ZERO;
  }
}
