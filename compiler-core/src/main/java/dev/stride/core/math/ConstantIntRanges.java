package dev.stride.core.math;

import java.math.BigInteger;
import java.util.function.UnaryOperator;

/** An unsigned and a signed range for the same integer, like {@code mlir::ConstantIntRanges}. */
public record ConstantIntRanges(ConstantRange unsigned, ConstantRange signed) {
  public static ConstantIntRanges of(ConstantRange range) {
    return new ConstantIntRanges(range, range);
  }

  /** Returns the ranges of the interval's integers truncated to {@code width} bits. */
  public static ConstantIntRanges of(int width, Interval interval) {
    return of(ConstantRange.of(width, interval));
  }

  public static ConstantIntRanges full(int width) {
    return of(ConstantRange.full(width));
  }

  public int width() {
    return signed.width();
  }

  public boolean isFull() {
    return unsigned.isFull() && signed.isFull();
  }

  public boolean contains(BigInteger number) {
    return unsigned.contains(number) && signed.contains(number);
  }

  /** Returns the minimum and the maximum in the signed or the unsigned order. */
  public Interval hull(boolean inSignedOrder) {
    return (inSignedOrder ? signed : unsigned).hull(inSignedOrder);
  }

  public ConstantIntRanges intersect(ConstantRange range) {
    return range.isFull()
        ? this
        : new ConstantIntRanges(unsigned.intersect(range, false), signed.intersect(range, true));
  }

  public ConstantIntRanges intersect(Interval interval) {
    return intersect(ConstantRange.of(width(), interval));
  }

  public ConstantIntRanges intersect(ConstantIntRanges other) {
    return intersect(other.unsigned).intersect(other.signed);
  }

  public ConstantIntRanges union(ConstantIntRanges other) {
    return new ConstantIntRanges(
        unsigned.union(other.unsigned, false), signed.union(other.signed, true));
  }

  /** Applies a wrapping operation, which does not depend on signedness, to both ranges. */
  public ConstantIntRanges map(UnaryOperator<ConstantRange> operation) {
    ConstantIntRanges result = of(operation.apply(unsigned));
    return signed.equals(unsigned) ? result : result.intersect(operation.apply(signed));
  }

  public ConstantIntRanges plus(ConstantIntRanges other) {
    if (other.isFull()) {
      return other;
    }
    return map(range -> range.plus(other.unsigned.span()))
        .intersect(signed.plus(other.signed.span()));
  }

  /** Tightens the bounds, given that the low {@code count} bits are known to be zero. */
  public ConstantIntRanges withTrailingZeros(int count) {
    if (count == 0) {
      return this;
    }
    return new ConstantIntRanges(aligned(false, count), aligned(true, count));
  }

  private ConstantRange aligned(boolean inSignedOrder, int count) {
    ConstantRange range = inSignedOrder ? signed : unsigned;
    Interval all = Interval.ofWidth(width(), inSignedOrder);
    if (!range.isFull() && all.contains(range.span())) {
      return aligned(range.span(), count);
    }
    ConstantRange everything = aligned(all, count);
    return range.isFull()
        ? everything
        : aligned(range.span(), count).intersect(everything, inSignedOrder);
  }

  private static boolean isAligned(BigInteger number, int count) {
    return number.signum() == 0 || number.getLowestSetBit() >= count;
  }

  private ConstantRange aligned(Interval interval, int count) {
    if (isAligned(interval.min(), count) && isAligned(interval.max(), count)) {
      return ConstantRange.of(width(), interval);
    }
    BigInteger max = interval.max().shiftRight(count).shiftLeft(count);
    BigInteger min = interval.min().negate().shiftRight(count).shiftLeft(count).negate();
    return ConstantRange.of(width(), interval.contains(max) ? new Interval(min, max) : interval);
  }
}
