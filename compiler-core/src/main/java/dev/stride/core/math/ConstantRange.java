package dev.stride.core.math;

import java.math.BigInteger;

/**
 * A range of fixed-width integers that may wrap around, like {@code llvm::ConstantRange}. Ours is
 * never empty: an empty range means unreachable code, where any answer is correct.
 *
 * @param span integers that truncate to the range; the minimum is its first value, read as signed
 */
public record ConstantRange(int width, Interval span) {
  public static ConstantRange full(int width) {
    return new ConstantRange(width, Interval.ofWidth(width, true));
  }

  /** Returns the range of the interval's integers truncated to {@code width} bits. */
  public static ConstantRange of(int width, Interval interval) {
    if (interval.fits(width, true)) {
      return new ConstantRange(width, interval);
    } else if (interval.length().add(BigInteger.ONE).bitLength() > width) {
      return full(width);
    }
    BigInteger first = IntegerOperator.signed(interval.min(), width);
    return new ConstantRange(width, interval.plus(first.subtract(interval.min())));
  }

  /** Returns the range {@code [first, end)}, which is the full set if the two are equal. */
  public static ConstantRange halfOpen(int width, BigInteger first, BigInteger end) {
    BigInteger length = IntegerOperator.wrap(end.subtract(first).subtract(BigInteger.ONE), width);
    return of(width, new Interval(first, first.add(length)));
  }

  public boolean isFull() {
    return span.min().bitLength() == width - 1 && span.equals(Interval.ofWidth(width, true));
  }

  public boolean contains(BigInteger number) {
    return offsetOf(number).compareTo(span.length()) <= 0;
  }

  private BigInteger offsetOf(BigInteger number) {
    return IntegerOperator.wrap(number.subtract(span.min()), width);
  }

  /** Returns true if the range wraps from the signed or unsigned maximum to the minimum. */
  private boolean isWrapped(boolean signed) {
    return signed ? !span.fits(width, true) : !span.isNegative() && !span.fits(width, false);
  }

  /** Returns the minimum and the maximum in the signed or the unsigned order. */
  public Interval hull(boolean signed) {
    if (isWrapped(signed)) {
      return Interval.ofWidth(width, signed);
    }
    return (signed || span.isNonNegative()) ? span : span.plus(BigInteger.ONE.shiftLeft(width));
  }

  /** Returns whichever range does not wrap in the given order, or else the smaller one. */
  public ConstantRange preferred(ConstantRange other, boolean signed) {
    if (isFull() || other.isFull()) {
      return isFull() ? other : this;
    } else if (isWrapped(signed) != other.isWrapped(signed)) {
      return isWrapped(signed) ? other : this;
    }
    return span.length().compareTo(other.span.length()) <= 0 ? this : other;
  }

  /** Returns a superset of the intersection. If that has two pieces, see {@link #preferred}. */
  public ConstantRange intersect(ConstantRange other, boolean signed) {
    if (isFull() || other.isFull()) {
      return isFull() ? other : this;
    } else if (span.contains(other.span) || other.span.contains(span)) {
      return span.contains(other.span) ? other : this;
    }
    BigInteger length = span.length();
    BigInteger from = offsetOf(other.span.min());
    BigInteger to = from.add(other.span.length());
    boolean startsInside = from.compareTo(length) <= 0;
    boolean wrapsAround = to.bitLength() > width;
    if (startsInside == wrapsAround) {
      return startsInside ? preferred(other, signed) : this;
    }
    Interval piece =
        startsInside
            ? new Interval(from, to.min(length))
            : new Interval(BigInteger.ZERO, to.clearBit(width).min(length));
    return of(width, piece.plus(span.min()));
  }

  /** Returns a superset of the union. {@link #preferred} decides which gap is filled. */
  public ConstantRange union(ConstantRange other, boolean signed) {
    return extendedOver(other).intersect(other.extendedOver(this), signed);
  }

  private ConstantRange extendedOver(ConstantRange other) {
    BigInteger length = offsetOf(other.span.min()).add(other.span.length()).max(span.length());
    return of(width, new Interval(span.min(), span.min().add(length)));
  }

  public ConstantRange plus(Interval offsets) {
    return isFull() ? this : of(width, span.plus(offsets));
  }

  /** Returns the exclusive upper bound, read as signed. */
  public BigInteger upper() {
    return IntegerOperator.signed(span.max().add(BigInteger.ONE), width);
  }

  /** Returns the range as LLVM prints it. */
  @Override
  public String toString() {
    return isFull() ? "full-set" : "[" + span.min() + "," + upper() + ")";
  }
}
