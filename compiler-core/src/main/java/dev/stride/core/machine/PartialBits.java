package dev.stride.core.machine;

import java.math.BigInteger;

/**
 * A scalar of which some bits are {@code undef}, as in a bit field whose neighbours were never
 * written.
 *
 * @param sample one value that it may have
 * @param unknown the bits that may be otherwise; positive
 */
public record PartialBits(Datum sample, BigInteger unknown) implements Datum {
  /** What undefined bytes hold. It is not 0, so that relying on them shows. */
  static final byte FILLER = (byte) 0xA5;

  public static Datum of(Datum sample, BigInteger unknown) {
    return unknown.signum() == 0 ? sample : new PartialBits(sample, unknown);
  }

  public static Datum sampleOf(Datum datum) {
    return datum instanceof PartialBits partial ? partial.sample : datum;
  }

  public static BigInteger unknownOf(Datum datum) {
    return datum instanceof PartialBits partial ? partial.unknown : BigInteger.ZERO;
  }
}
