package dev.stride.core.machine;

import java.math.BigInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scalar with some {@code undef} bits, such as a bit field whose neighbours were never written.
 *
 * @param sample one of its possible values
 * @param undef the mask of undef bits, which is positive
 * @param filter a test that each possible value passes, as a signed number, or null. It says what
 *     the mask cannot, as of a remainder, and is lost in the next operation
 */
public record PartialBits(
    RuntimeValue sample, BigInteger undef, int width, @Nullable Predicate<BigInteger> filter)
    implements RuntimeValue {
  /** The bits of an undef byte. They are not 0, so that a program that relies on them shows it. */
  static final byte FILLER = (byte) 0xA5;

  public static RuntimeValue of(RuntimeValue sample, BigInteger undef, int width) {
    BigInteger mask = undef.and(Numbers.ones(width));
    return mask.signum() == 0 ? sample : new PartialBits(sample, mask, width, null);
  }

  /** Returns the value, without the possibilities that fail a test. */
  public static RuntimeValue filtered(RuntimeValue value, Predicate<BigInteger> filter) {
    return value instanceof PartialBits all
        ? new PartialBits(all.sample, all.undef, all.width, filter)
        : value;
  }

  /**
   * Returns true unless a number, or one of its possible values, is known not to be among these.
   */
  public boolean covers(RuntimeValue other) {
    BigInteger differing =
        Numbers.unsigned(sample, width).xor(Numbers.unsigned(sampleOf(other), width));
    if (differing.or(undefOf(other)).andNot(undef).signum() != 0) {
      return false;
    }
    Stream<RuntimeValue> extremes =
        other instanceof PartialBits some
            ? Stream.of(some.with(BigInteger.ZERO), some.with(some.undef))
                .filter(each -> some.filter == null || some.filter.test(Numbers.signed(each)))
            : Stream.of(other);
    return filter == null || extremes.map(Numbers::signed).allMatch(filter);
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
