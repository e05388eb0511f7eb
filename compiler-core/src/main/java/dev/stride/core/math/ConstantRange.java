package dev.stride.core.math;

import java.math.BigInteger;

/**
 * Some consecutive values of a fixed-width integer, which may wrap round. It is never empty: where
 * an exact answer would be, nothing can happen, and so any answer is right.
 *
 * @param span numbers with those bits; the least is the first value read as signed
 */
public record ConstantRange(int width, Interval span) {
  public static ConstantRange full(int width) {
    return new ConstantRange(width, Interval.ofWidth(width, true));
  }

  /** The low bits of some numbers. */
  public static ConstantRange of(int width, Interval numbers) {
    if (numbers.fits(width, true)) {
      return new ConstantRange(width, numbers);
    } else if (numbers.length().add(BigInteger.ONE).bitLength() > width) {
      return full(width);
    }
    BigInteger first = IntegerOperator.signed(numbers.min(), width);
    return new ConstantRange(width, numbers.plus(first.subtract(numbers.min())));
  }

  /** From {@code first} up to but without {@code end}; everything if they are equal. */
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

  /** Whether it passes from the greatest value of an order to the least. */
  private boolean wraps(boolean signed) {
    return signed ? !span.fits(width, true) : !span.isNegative() && !span.fits(width, false);
  }

  /** The least and the greatest value in the signed or the unsigned order. */
  public Interval hull(boolean signed) {
    if (wraps(signed)) {
      return Interval.ofWidth(width, signed);
    }
    return (signed || span.isNonNegative()) ? span : span.plus(BigInteger.ONE.shiftLeft(width));
  }

  /** Of two ranges, one that does not wrap in an order, or else the smaller. */
  public ConstantRange orBetter(ConstantRange other, boolean signed) {
    if (isFull() || other.isFull()) {
      return isFull() ? other : this;
    } else if (wraps(signed) != other.wraps(signed)) {
      return wraps(signed) ? other : this;
    }
    return span.length().compareTo(other.span.length()) <= 0 ? this : other;
  }

  /** Holds all values that are in both. Where those form two pieces, the order decides. */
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
    boolean comesRound = to.bitLength() > width;
    if (startsInside == comesRound) {
      return startsInside ? orBetter(other, signed) : this;
    }
    Interval piece =
        startsInside
            ? new Interval(from, to.min(length))
            : new Interval(BigInteger.ZERO, to.clearBit(width).min(length));
    return of(width, piece.plus(span.min()));
  }

  /** Holds all values that are in either. The order decides which gap is filled. */
  public ConstantRange union(ConstantRange other, boolean signed) {
    ConstantRange forward = stretchedOver(other);
    ConstantRange backward = other.stretchedOver(this);
    return forward.intersect(backward, signed);
  }

  private ConstantRange stretchedOver(ConstantRange other) {
    BigInteger length = offsetOf(other.span.min()).add(other.span.length()).max(span.length());
    return of(width, new Interval(span.min(), span.min().add(length)));
  }

  public ConstantRange plus(Interval offsets) {
    return isFull() ? this : of(width, span.plus(offsets));
  }

  /** The first value past it, read as signed. */
  public BigInteger end() {
    return IntegerOperator.signed(span.max().add(BigInteger.ONE), width);
  }

  /** As LLVM writes it. */
  @Override
  public String toString() {
    return isFull() ? "full-set" : "[" + span.min() + "," + end() + ")";
  }
}
