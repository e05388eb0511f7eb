package dev.stride.core.math;

import java.math.BigInteger;
import java.util.function.UnaryOperator;

/** Two ranges that both hold an integer: the best for the unsigned order, and for the signed. */
public record Bounds(Range unsigned, Range signed) {
  public static Bounds of(Range range) {
    return new Bounds(range, range);
  }

  /** The low bits of some numbers. */
  public static Bounds of(int width, Interval numbers) {
    return of(Range.of(width, numbers));
  }

  public static Bounds full(int width) {
    return of(Range.full(width));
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

  /** The least and the greatest value in an order. */
  public Interval hull(boolean inSignedOrder) {
    return (inSignedOrder ? signed : unsigned).hull(inSignedOrder);
  }

  public Bounds and(Range range) {
    return range.isFull()
        ? this
        : new Bounds(unsigned.intersect(range, false), signed.intersect(range, true));
  }

  public Bounds and(Interval numbers) {
    return and(Range.of(width(), numbers));
  }

  public Bounds and(Bounds other) {
    return and(other.unsigned).and(other.signed);
  }

  public Bounds or(Bounds other) {
    return new Bounds(unsigned.union(other.unsigned, false), signed.union(other.signed, true));
  }

  /** After an operation that wraps, and so cares for neither order. */
  public Bounds map(UnaryOperator<Range> operation) {
    Bounds result = of(operation.apply(unsigned));
    return signed.equals(unsigned) ? result : result.and(operation.apply(signed));
  }

  public Bounds plus(Bounds other) {
    if (other.isFull()) {
      return other;
    }
    return map(range -> range.plus(other.unsigned.span())).and(signed.plus(other.signed.span()));
  }

  /** Draws in the ends, given that the low bits are 0. */
  public Bounds withTrailingZeros(int count) {
    if (count == 0) {
      return this;
    }
    return new Bounds(aligned(false, count), aligned(true, count));
  }

  private Range aligned(boolean inSignedOrder, int count) {
    Range range = inSignedOrder ? signed : unsigned;
    Interval all = Interval.ofWidth(width(), inSignedOrder);
    if (!range.isFull() && all.contains(range.span())) {
      return aligned(range.span(), count);
    }
    Range everything = aligned(all, count);
    return range.isFull()
        ? everything
        : aligned(range.span(), count).intersect(everything, inSignedOrder);
  }

  private static boolean isAligned(BigInteger number, int count) {
    return number.signum() == 0 || number.getLowestSetBit() >= count;
  }

  private Range aligned(Interval numbers, int count) {
    if (isAligned(numbers.least(), count) && isAligned(numbers.most(), count)) {
      return Range.of(width(), numbers);
    }
    BigInteger most = numbers.most().shiftRight(count).shiftLeft(count);
    BigInteger least = numbers.least().negate().shiftRight(count).shiftLeft(count).negate();
    return Range.of(width(), numbers.contains(most) ? new Interval(least, most) : numbers);
  }
}
