package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.Interval;
import dev.stride.core.math.LinearForm;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some comparisons that hold in one place, the ranges that they narrow, and what they imply. */
public final class Facts {
  private static final int BYTES_PER_ENTRY = 192;

  private final SCEVFactory algebra;
  private final List<Fact> facts;
  private final Map<SCEV, ConstantIntRanges> narrowed = new HashMap<>();
  private final Map<SCEV, ConstantIntRanges> known = new HashMap<>();
  private @Nullable InequalityProver inequalities;

  /** The nearest fact comes first. */
  public Facts(SCEVFactory algebra, List<Fact> facts) {
    this.algebra = algebra;
    this.facts = facts;
    algebra.charge(BYTES_PER_ENTRY * (1L + facts.size()));
    for (int index = facts.size() - 1; index >= 0; index--) {
      Fact fact = facts.get(index);
      narrow(fact.left(), fact.allowed(bounds(fact.right())));
      narrow(fact.right(), fact.swapped().allowed(bounds(fact.left())));
    }
  }

  public List<Fact> list() {
    return facts;
  }

  private void narrow(SCEV expression, ConstantIntRanges allowed) {
    if (expression.isConstant() || allowed.isFull()) {
      return;
    }
    ConstantIntRanges bounds = bounds(expression).and(allowed);
    narrowed.put(expression, bounds);
    algebra.charge(-(long) BYTES_PER_ENTRY * known.size());
    known.clear();
    if (expression.kind().isExtension()) {
      SCEV operand = expression.operand(0);
      narrow(
          operand,
          ConstantIntRanges.of(operand.width(), bounds.hull(expression.kind().isSigned())));
    } else if (expression.is(Kind.SUM) && expression.operand(0).isConstant()) {
      Interval back = Interval.of(expression.operand(0).number().negate());
      narrow(
          algebra.nodes.of(
              Kind.SUM, expression.operands().subList(1, expression.operands().size())),
          bounds.map(range -> range.plus(back)));
    }
  }

  public ConstantIntRanges bounds(SCEV expression) {
    ConstantIntRanges everywhere = algebra.ranges().of(expression);
    if (narrowed.isEmpty() || expression.isConstant()) {
      return everywhere;
    }
    ConstantIntRanges bounds = known.get(expression);
    if (bounds == null) {
      bounds = algebra.ranges().compute(expression, this::bounds).and(everywhere);
      ConstantIntRanges own = narrowed.get(expression);
      bounds = own == null ? bounds : bounds.and(own);
      algebra.charge(BYTES_PER_ENTRY);
      known.put(expression, bounds);
    }
    return bounds;
  }

  /** The least and the greatest value in an order. */
  public Interval hull(SCEV expression, boolean signed) {
    return bounds(expression).hull(signed);
  }

  /**
   * The greatest unsigned value. Unlike {@link #hull}, it tries to prove that a subtraction stays
   * above 0.
   */
  public BigInteger mostOf(SCEV expression) {
    BigInteger most = hull(expression, false).max();
    if (expression.is(Kind.QUOTIENT)) {
      return most.min(
          mostOf(expression.operand(0)).divide(hull(expression.operand(1), false).min().max(ONE)));
    } else if (facts.isEmpty()
        || !expression.is(Kind.SUM)
        || !expression.operand(0).isConstant()
        || expression.operand(0).number().signum() > 0) {
      return most;
    }
    SCEV taken = algebra.negation(expression.operand(0));
    SCEV rest = algebra.sum(taken, expression);
    BigInteger hoped = hull(rest, false).max().subtract(taken.number(false));
    boolean isProved =
        hoped.signum() >= 0
            && hoped.compareTo(most) < 0
            && imply(new Fact(ICmpPredicate.UGE, rest, taken));
    return isProved ? hoped : most;
  }

  /** False means only that no proof was found. */
  public boolean imply(Fact claim) {
    if (claim.left() == claim.right() || facts.contains(claim) || facts.contains(claim.swapped())) {
      return claim.left() != claim.right() || !claim.isStrict();
    } else if (!claim.condition().isEquality()) {
      return inequalities().prove(claim);
    }
    ConstantIntRanges difference = bounds(algebra.difference(claim.left(), claim.right()));
    return claim.isStrict()
        ? !difference.contains(ZERO)
        : difference.hull(false).equals(Interval.ZERO);
  }

  /** Whether {@code start + step * count}, as whole numbers, fits the start's type. */
  boolean showToFit(SCEV start, BigInteger step, SCEV count, boolean signed) {
    return inequalities().proveToFit(start, step, count, signed);
  }

  /**
   * An expression as a whole number in an order, opened as far as it does not wrap here. The result
   * must not be changed.
   */
  public LinearForm<Term> formOf(SCEV expression, boolean signed) {
    return inequalities().read(expression, signed);
  }

  /** The facts as forms that are at least 0. */
  public List<LinearForm<Term>> asForms() {
    return inequalities().known();
  }

  /** What the meaning of a term says of it, as forms that are at least 0. */
  public List<LinearForm<Term>> boundsOn(Term term) {
    return inequalities().allBoundsOn(term);
  }

  /** Null for an iteration of a loop with no known end. */
  public @Nullable Interval intervalOf(Term term) {
    return inequalities().boundedIntervalOf(term);
  }

  private InequalityProver inequalities() {
    if (inequalities == null) {
      inequalities = new InequalityProver(algebra, this);
    }
    return inequalities;
  }
}
