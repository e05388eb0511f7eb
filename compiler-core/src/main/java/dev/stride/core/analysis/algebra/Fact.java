package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.ConstantRange;
import dev.stride.core.math.Interval;
import java.math.BigInteger;

/** An integer comparison of two SCEVs that is known to hold, or is to be proved. */
public record Fact(ICmpPredicate predicate, SCEV left, SCEV right) {
  public Fact swapped() {
    return new Fact(predicate.swapped(), right, left);
  }

  /** Builds {@code left < right}, or {@code >} if descending, or the non-strict form of either. */
  public static Fact ordered(
      SCEV left, SCEV right, boolean ascends, boolean strict, boolean signed) {
    ICmpPredicate below = signed ? ICmpPredicate.SLT : ICmpPredicate.ULT;
    ICmpPredicate rising = strict ? below : below.swapped().inverse();
    return new Fact(ascends ? rising : rising.swapped(), left, right);
  }

  public Fact inverse() {
    return new Fact(predicate.inverse(), left, right);
  }

  /** Returns true if the predicate is less-than or less-or-equal. */
  public boolean isLess() {
    return !predicate.isEquality() && predicate.holds(-1);
  }

  public boolean isStrict() {
    return !predicate.holds(0);
  }

  /** Returns the values that the left side can have, given the ranges of the right side. */
  ConstantIntRanges allowed(ConstantIntRanges others) {
    int width = left.width();
    Interval other = others.hull(predicate.isSigned());
    if (predicate == ICmpPredicate.EQ) {
      return others;
    } else if (predicate == ICmpPredicate.NE) {
      return other.length().signum() == 0
          ? ConstantIntRanges.of(ConstantRange.halfOpen(width, other.min().add(ONE), other.min()))
          : ConstantIntRanges.full(width);
    }
    Interval all = Interval.ofWidth(width, predicate.isSigned());
    BigInteger gap = isStrict() ? ONE : ZERO;
    Interval side =
        isLess()
            ? new Interval(all.min(), other.max().subtract(gap))
            : new Interval(other.min().add(gap), all.max());
    return ConstantIntRanges.of(width, side.clamp(all));
  }
}
