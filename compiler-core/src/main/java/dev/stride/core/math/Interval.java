package dev.stride.core.math;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** The integers from {@code min} to {@code max} inclusive. Its arithmetic never wraps. */
public record Interval(BigInteger min, BigInteger max) {
  public static final Interval ZERO = of(BigInteger.ZERO);

  private static final int COMMON_WIDTHS = 128;
  private static final List<Interval> SIGNED = ofCommonWidths(true);
  private static final List<Interval> UNSIGNED = ofCommonWidths(false);

  public static Interval of(BigInteger number) {
    return new Interval(number, number);
  }

  /** Returns all signed or all unsigned integers of a bit width. */
  public static Interval ofWidth(int width, boolean signed) {
    return width <= COMMON_WIDTHS
        ? (signed ? SIGNED : UNSIGNED).get(width - 1)
        : compute(width, signed);
  }

  private static List<Interval> ofCommonWidths(boolean signed) {
    return IntStream.rangeClosed(1, COMMON_WIDTHS)
        .mapToObj(width -> compute(width, signed))
        .toList();
  }

  private static Interval compute(int width, boolean signed) {
    BigInteger limit = BigInteger.ONE.shiftLeft(signed ? width - 1 : width);
    return new Interval(signed ? limit.negate() : BigInteger.ZERO, limit.subtract(BigInteger.ONE));
  }

  /** Returns {@code max - min}, which is one less than the number of elements. */
  public BigInteger length() {
    return max.subtract(min);
  }

  public boolean contains(BigInteger number) {
    return min.compareTo(number) <= 0 && number.compareTo(max) <= 0;
  }

  public boolean contains(Interval other) {
    return min.compareTo(other.min) <= 0 && other.max.compareTo(max) <= 0;
  }

  public boolean fits(int width, boolean signed) {
    return signed
        ? min.bitLength() < width && max.bitLength() < width
        : min.signum() >= 0 && max.bitLength() <= width;
  }

  public boolean isNonNegative() {
    return min.signum() >= 0;
  }

  public boolean isPositive() {
    return min.signum() > 0;
  }

  public boolean isNegative() {
    return max.signum() < 0;
  }

  public Interval plus(BigInteger offset) {
    return new Interval(min.add(offset), max.add(offset));
  }

  public Interval plus(Interval other) {
    return new Interval(min.add(other.min), max.add(other.max));
  }

  public Interval times(BigInteger factor) {
    return factor.signum() < 0
        ? new Interval(max.multiply(factor), min.multiply(factor))
        : new Interval(min.multiply(factor), max.multiply(factor));
  }

  public Interval times(Interval other) {
    if (min.equals(max)) {
      return other.times(min);
    }
    return other.min.equals(other.max) ? times(other.min) : times(other.min).hull(times(other.max));
  }

  /** Returns the range of the maximum, or of the minimum, of one integer from each interval. */
  public Interval minMax(Interval other, boolean isMax) {
    return isMax
        ? new Interval(min.max(other.min), max.max(other.max))
        : new Interval(min.min(other.min), max.min(other.max));
  }

  /** Returns the maximum absolute value. */
  public BigInteger magnitude() {
    return min.abs().max(max.abs());
  }

  /** Returns the smallest interval that contains both. */
  public Interval hull(Interval other) {
    return new Interval(min.min(other.min), max.max(other.max));
  }

  /** Returns the intersection with {@code window}, or its nearest end if they are disjoint. */
  public Interval clamp(Interval window) {
    return new Interval(min.max(window.min).min(window.max), max.min(window.max).max(window.min));
  }
}
