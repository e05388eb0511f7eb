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

  private final SCEVFactory factory;
  private final List<Fact> facts;
  private final Map<SCEV, ConstantIntRanges> narrowed = new HashMap<>();
  private final Map<SCEV, ConstantIntRanges> cache = new HashMap<>();
  private @Nullable InequalityProver prover;

  /** Takes the facts in order of distance, with the nearest dominating condition first. */
  public Facts(SCEVFactory factory, List<Fact> facts) {
    this.factory = factory;
    this.facts = facts;
    factory.charge(BYTES_PER_ENTRY * (1L + facts.size()));
    for (int index = facts.size() - 1; index >= 0; index--) {
      Fact fact = facts.get(index);
      narrow(fact.left(), fact.allowed(ranges(fact.right())));
      narrow(fact.right(), fact.swapped().allowed(ranges(fact.left())));
    }
  }

  public List<Fact> list() {
    return facts;
  }

  private void narrow(SCEV expr, ConstantIntRanges allowed) {
    if (expr.isConstant() || allowed.isFull()) {
      return;
    }
    ConstantIntRanges ranges = ranges(expr).intersect(allowed);
    narrowed.put(expr, ranges);
    factory.charge(-(long) BYTES_PER_ENTRY * cache.size());
    cache.clear();
    if (expr.kind().isExtension()) {
      SCEV operand = expr.operand(0);
      narrow(operand, ConstantIntRanges.of(operand.width(), ranges.hull(expr.kind().isSigned())));
    } else if (expr.is(Kind.ADD) && expr.operand(0).isConstant()) {
      Interval negated = Interval.of(expr.operand(0).number().negate());
      SCEV rest = factory.interner.of(Kind.ADD, expr.operandsAfterFirst());
      narrow(rest, ranges.map(range -> range.plus(negated)));
    }
  }

  public ConstantIntRanges ranges(SCEV expr) {
    ConstantIntRanges unguarded = factory.ranges().of(expr);
    if (narrowed.isEmpty() || expr.isConstant()) {
      return unguarded;
    }
    ConstantIntRanges ranges = cache.get(expr);
    if (ranges == null) {
      ranges = factory.ranges().compute(expr, this::ranges).intersect(unguarded);
      ConstantIntRanges own = narrowed.get(expr);
      ranges = own == null ? ranges : ranges.intersect(own);
      factory.charge(BYTES_PER_ENTRY);
      cache.put(expr, ranges);
    }
    return ranges;
  }

  /** Returns the signed or unsigned range of an expression, given these facts. */
  public Interval range(SCEV expr, boolean signed) {
    return ranges(expr).hull(signed);
  }

  /** Returns the unsigned maximum, refined by proving that a subtraction does not underflow. */
  public BigInteger unsignedMax(SCEV expr) {
    BigInteger max = range(expr, false).max();
    if (expr.is(Kind.UDIV)) {
      return max.min(
          unsignedMax(expr.operand(0)).divide(range(expr.operand(1), false).min().max(ONE)));
    } else if (facts.isEmpty()
        || !expr.is(Kind.ADD)
        || !expr.operand(0).isConstant()
        || expr.operand(0).number().signum() > 0) {
      return max;
    }
    SCEV subtrahend = factory.negative(expr.operand(0));
    SCEV rest = factory.addExpr(subtrahend, expr);
    BigInteger candidate = range(rest, false).max().subtract(subtrahend.number(false));
    boolean isProved =
        candidate.signum() >= 0
            && candidate.compareTo(max) < 0
            && imply(new Fact(ICmpPredicate.UGE, rest, subtrahend));
    return isProved ? candidate : max;
  }

  /** Returns true if the claim is proved. False does not mean that its inverse holds. */
  public boolean imply(Fact claim) {
    if (claim.left() == claim.right() || facts.contains(claim) || facts.contains(claim.swapped())) {
      return claim.left() != claim.right() || !claim.isStrict();
    } else if (!claim.predicate().isEquality()) {
      return prover().prove(claim);
    }
    ConstantIntRanges difference = ranges(factory.minus(claim.left(), claim.right()));
    return claim.isStrict()
        ? !difference.contains(ZERO)
        : difference.hull(false).equals(Interval.ZERO);
  }

  /** Returns a shared linear form of an expression's exact value. Callers must not modify it. */
  public LinearForm<Term> formOf(SCEV expr, boolean signed) {
    return prover().read(expr, signed);
  }

  /** Returns the facts as linear forms that are non-negative. */
  public List<LinearForm<Term>> asForms() {
    return prover().known();
  }

  /** Returns the non-negative linear forms that follow from the definition of a term. */
  public List<LinearForm<Term>> boundsOn(Term term) {
    return prover().allBoundsOn(term);
  }

  /** Returns the range of a term, or null for the iteration of a loop with no constant maximum. */
  public @Nullable Interval intervalOf(Term term) {
    return prover().boundedIntervalOf(term);
  }

  InequalityProver prover() {
    if (prover == null) {
      prover = new InequalityProver(factory, this);
    }
    return prover;
  }
}
