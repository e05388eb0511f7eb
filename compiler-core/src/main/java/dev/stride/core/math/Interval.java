package dev.stride.core.math;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** The whole numbers from {@code least} to {@code most}, both included. Nothing here wraps. */
public record Interval(BigInteger least, BigInteger most) {
  public static final Interval ZERO = of(BigInteger.ZERO);

  private static final int COMMON_WIDTHS = 128;
  private static final List<Interval> SIGNED = ofCommonWidths(true);
  private static final List<Interval> UNSIGNED = ofCommonWidths(false);

  public static Interval of(BigInteger number) {
    return new Interval(number, number);
  }

  /** The numbers that so many bits can stand for. */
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

  /** One less than how many numbers it has. */
  public BigInteger length() {
    return most.subtract(least);
  }

  public boolean contains(BigInteger number) {
    return least.compareTo(number) <= 0 && number.compareTo(most) <= 0;
  }

  public boolean contains(Interval other) {
    return least.compareTo(other.least) <= 0 && other.most.compareTo(most) <= 0;
  }

  public boolean fits(int width, boolean signed) {
    return signed
        ? least.bitLength() < width && most.bitLength() < width
        : least.signum() >= 0 && most.bitLength() <= width;
  }

  public boolean isNonNegative() {
    return least.signum() >= 0;
  }

  public boolean isPositive() {
    return least.signum() > 0;
  }

  public boolean isNegative() {
    return most.signum() < 0;
  }

  public Interval plus(BigInteger offset) {
    return new Interval(least.add(offset), most.add(offset));
  }

  public Interval plus(Interval other) {
    return new Interval(least.add(other.least), most.add(other.most));
  }

  public Interval times(BigInteger factor) {
    return factor.signum() < 0
        ? new Interval(most.multiply(factor), least.multiply(factor))
        : new Interval(least.multiply(factor), most.multiply(factor));
  }

  public Interval times(Interval other) {
    return other.least.equals(other.most)
        ? times(other.least)
        : times(other.least).hull(times(other.most));
  }

  /** The values of the greater, or of the lesser, of one number from each. */
  public Interval extreme(Interval other, boolean greatest) {
    return greatest
        ? new Interval(least.max(other.least), most.max(other.most))
        : new Interval(least.min(other.least), most.min(other.most));
  }

  /** The greatest absolute value. */
  public BigInteger magnitude() {
    return least.abs().max(most.abs());
  }

  /** The least interval that holds both. */
  public Interval hull(Interval other) {
    return new Interval(least.min(other.least), most.max(other.most));
  }

  /** The part that lies in {@code window}; if there is none, its nearest end. */
  public Interval clamp(Interval window) {
    return new Interval(
        least.max(window.least).min(window.most), most.min(window.most).max(window.least));
  }
}
