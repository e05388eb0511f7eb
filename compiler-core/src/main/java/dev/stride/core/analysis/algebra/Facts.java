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

/** The comparisons that hold at one program point, and the ranges and facts they imply. */
public final class Facts {
  private static final int BYTES_PER_ENTRY = 192;

  private final SCEVFactory algebra;
  private final List<Fact> facts;
  private final Map<SCEV, ConstantIntRanges> narrowed = new HashMap<>();
  private final Map<SCEV, ConstantIntRanges> known = new HashMap<>();
  private @Nullable InequalityProver inequalities;

  /** Takes the facts in order of distance, with the nearest dominating condition first. */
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
      SCEV rest = algebra.nodes.of(Kind.SUM, expression.operandsAfterFirst());
      narrow(rest, bounds.map(range -> range.plus(back)));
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

  /** Returns the signed or unsigned range of an expression, given these facts. */
  public Interval hull(SCEV expression, boolean signed) {
    return bounds(expression).hull(signed);
  }

  /** Returns the unsigned maximum, refined by proving that a subtraction does not underflow. */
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

  /** Returns true if the claim is proved. False does not mean that its inverse holds. */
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

  /** Returns a shared linear form of an expression's exact value. Callers must not modify it. */
  public LinearForm<Term> formOf(SCEV expression, boolean signed) {
    return inequalities().read(expression, signed);
  }

  /** Returns the facts as linear forms that are non-negative. */
  public List<LinearForm<Term>> asForms() {
    return inequalities().known();
  }

  /** Returns the non-negative linear forms that follow from the definition of a term. */
  public List<LinearForm<Term>> boundsOn(Term term) {
    return inequalities().allBoundsOn(term);
  }

  /** Returns the range of a term, or null for the iteration of a loop with no constant maximum. */
  public @Nullable Interval intervalOf(Term term) {
    return inequalities().boundedIntervalOf(term);
  }

  InequalityProver inequalities() {
    if (inequalities == null) {
      inequalities = new InequalityProver(algebra, this);
    }
    return inequalities;
  }
}
