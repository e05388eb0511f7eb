package dev.stride.core.polyhedral.extract;

import static dev.stride.core.polyhedral.extract.PiecewiseAffinator.toInteger;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.Constraint.Sign;
import java.math.BigInteger;
import java.util.Set;

/** Translates an {@code icmp} of two affine values into a constraint and its assumptions. */
public final class AffineComparisons {
  private AffineComparisons() {}

  public static AffineCondition compare(
      ICmpPredicate predicate, AffineValue left, AffineValue right, int width) {
    boolean signed = predicate.isEquality() || predicate.isSigned();
    if (predicate.isEquality() && (needsAssumption(left, width) || needsAssumption(right, width))) {
      // Numbers that are less than a period apart have equal bits only if they are equal.
      BigInteger max = Interval.ofWidth(width, false).max();
      Polynomial difference = left.polynomial().minus(right.polynomial());
      NoWrapAssumption near = new NoWrapAssumption(difference, new Interval(max.negate(), max));
      return compareIntegers(predicate, left.assuming(Set.of(near)), right);
    } else if (!signed && left.polynomial().isConstant() && !right.polynomial().isConstant()) {
      return compare(predicate.swapped(), right, left, width);
    } else if (!signed && right.polynomial().isConstant() && left.isExact()) {
      return compareUnsignedWithConstant(predicate, left, toInteger(right, width, true));
    }
    return compareIntegers(
        predicate, toInteger(left, width, signed), toInteger(right, width, signed));
  }

  private static boolean needsAssumption(AffineValue value, int width) {
    return !value.isExact() && PiecewiseAffinator.canAssumeNoWrap(value, width);
  }

  /** Needs no assumption: as unsigned, a negative number is greater than all non-negative ones. */
  private static AffineCondition compareUnsignedWithConstant(
      ICmpPredicate predicate, AffineValue left, AffineValue right) {
    if (predicate.holds(1)) {
      return compareUnsignedWithConstant(predicate.inverse(), left, right).not();
    }
    AffineCondition less = compareIntegers(predicate, left, right);
    AffineCondition nonNegative =
        AffineCondition.of(Constraint.test(left.polynomial(), Sign.NON_NEGATIVE));
    return right.polynomial().constant().signum() >= 0
        ? nonNegative.and(less)
        : nonNegative.or(less);
  }

  /** Compares two values whose polynomials already are the integers that the predicate reads. */
  public static AffineCondition compareIntegers(
      ICmpPredicate predicate, AffineValue left, AffineValue right) {
    Polynomial difference = left.polynomial().minus(right.polynomial());
    Constraint constraint =
        predicate.isEquality()
            ? Constraint.test(difference, predicate.holds(0) ? Sign.ZERO : Sign.NON_ZERO)
            : Constraint.test(
                (predicate.holds(1) ? difference : difference.negate())
                    .plus(predicate.holds(0) ? 0 : -1),
                Sign.NON_NEGATIVE);
    return new AffineCondition(
        constraint, NoWrapAssumption.union(left.assumptions(), right.assumptions()), false);
  }
}
