package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.Term.Expr;
import dev.stride.core.analysis.algebra.Term.Iteration;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Interval;
import dev.stride.core.math.LinearForm;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves comparisons from {@link Facts}. It reads SCEVs as linear forms over the integers, as far
 * as they do not wrap, and subtracts known inequalities from the claim until ranges decide it.
 */
final class InequalityProver {
  private static final int BYTES_PER_FORM = 384;

  /** The limits on the facts that one proof may chain, and on the forms that it may try. */
  private static final int MAX_DEPTH = 3;

  private static final int MAX_TRIES = 96;
  private static final int MAX_EXPANDED_SIZE = 64;

  private final SCEVFactory factory;
  private final Facts facts;
  private final Map<Expr, LinearForm<Term>> forms = new HashMap<>();

  /** The facts, as forms that are non-negative. */
  private final List<LinearForm<Term>> known = new ArrayList<>();

  private int tries;

  InequalityProver(SCEVFactory factory, Facts facts) {
    this.factory = factory;
    this.facts = facts;
    for (int index = facts.list().size() - 1; index >= 0; index--) {
      Fact fact = facts.list().get(index);
      tries = 0;
      if (fact.predicate() == ICmpPredicate.EQ) {
        known.add(slack(new Fact(ICmpPredicate.SLE, fact.left(), fact.right())));
        known.add(slack(new Fact(ICmpPredicate.SGE, fact.left(), fact.right())));
      } else if (fact.predicate() != ICmpPredicate.NE) {
        known.add(slack(fact));
      }
    }
  }

  List<LinearForm<Term>> known() {
    return known;
  }

  LinearForm<Term> read(SCEV expr, boolean signed) {
    tries = 0;
    return formOf(expr, signed);
  }

  /** Returns {@link #boundsOn}, and for a min or max also its relation to each operand. */
  List<LinearForm<Term>> allBoundsOn(Term term) {
    tries = 0;
    List<LinearForm<Term>> bounds = new ArrayList<>(boundsOn(term));
    if (term instanceof Expr value
        && (isMinMaxOfSameSign(value)
            || (value.expression().is(Kind.UMIN_SEQ) && isUnsigned(value)))) {
      gaps(value, value.expression().kind().isMax() ? ONE : ONE.negate()).forEach(bounds::add);
    }
    return bounds;
  }

  /** Returns {@code sign * (minMax - operand)} for each operand of a min or max. */
  private Stream<LinearForm<Term>> gaps(Expr minMax, BigInteger sign) {
    boolean signed = minMax.expression().kind().isSigned();
    return minMax.expression().operands().stream()
        .map(operand -> multiple(minMax, sign).addMultiple(formOf(operand, signed), sign.negate()));
  }

  private boolean isUnsigned(Expr value) {
    return !value.signed() || facts.range(value.expression(), true).isNonNegative();
  }

  @Nullable Interval boundedIntervalOf(Term term) {
    return (term instanceof Iteration iteration && constantMax(iteration) == null)
        ? null
        : intervalOf(term);
  }

  boolean prove(Fact claim) {
    tries = 0;
    return isNonNegative(slack(claim), MAX_DEPTH);
  }

  /** Returns true if an addrec with a constant step fits its type after {@code count} steps. */
  boolean proveToFit(SCEV addRec, SCEV count, boolean signed) {
    tries = 0;
    BigInteger step = addRec.step().number();
    LinearForm<Term> last = formOf(addRec.start(), signed).plus(formOf(count, false), step);
    Interval all = Interval.ofWidth(addRec.width(), signed);
    return isNonNegative(
        step.signum() > 0 ? constant(all.max()).minus(last) : last.minus(constant(all.min())),
        MAX_DEPTH);
  }

  /** Returns a form that is non-negative exactly when an inequality holds. */
  private LinearForm<Term> slack(Fact fact) {
    Fact less = fact.isLess() ? fact : fact.swapped();
    boolean signed = fact.predicate().isSigned();
    return formOf(less.right(), signed)
        .minus(formOf(less.left(), signed))
        .add(fact.isStrict() ? ONE.negate() : ZERO);
  }

  private static LinearForm<Term> multiple(Term term, BigInteger coefficient) {
    return new LinearForm<Term>().add(term, coefficient);
  }

  private static LinearForm<Term> constant(BigInteger number) {
    return new LinearForm<Term>().add(number);
  }

  /** Returns the linear form of an expression. It is cached, so callers must not modify it. */
  private LinearForm<Term> formOf(SCEV expr, boolean signed) {
    if (expr.isConstant()) {
      return constant(expr.number(signed));
    }
    boolean isSignless = facts.range(expr, true).isNonNegative();
    Expr value = new Expr(expr, signed && !isSignless);
    LinearForm<Term> form = forms.get(value);
    if (form == null) {
      // Cache the opaque form first: expansion can come back here through a fact.
      LinearForm<Term> opaque = multiple(value, ONE);
      factory.charge(BYTES_PER_FORM);
      forms.put(value, opaque);
      form = isSignless ? expand(expr, true) : null;
      form = form != null ? form : expand(expr, value.signed());
      form = form != null ? form : opaque;
      forms.put(value, form);
    }
    return form;
  }

  private @Nullable LinearForm<Term> expand(SCEV expr, boolean signed) {
    if (expr.size() > MAX_EXPANDED_SIZE) {
      return null;
    } else if (expr.kind().isExtension()) {
      return (signed || !expr.kind().isSigned())
          ? formOf(expr.operand(0), expr.kind().isSigned())
          : null;
    } else if (expr.isAffine() && expr.step().isConstant()) {
      return factory.noWrap().has(expr, NoWrapFlags.of(signed))
          ? constant(ZERO)
              .addMultiple(formOf(expr.start(), signed), ONE)
              .add(new Iteration(expr.loop()), expr.step().number(signed))
          : null;
    } else if (!expr.is(Kind.ADD) && !expr.isBinaryWithConstant(Kind.MUL)) {
      return null;
    } else if (factory.noWrap().has(expr, NoWrapFlags.of(signed))) {
      return combine(expr, false, signed);
    }
    // Either signedness gives the right low bits, so a total that fits the type is exact.
    for (boolean operandsSigned : List.of(signed, !signed)) {
      LinearForm<Term> form = combine(expr, true, operandsSigned);
      Interval all = Interval.ofWidth(expr.width(), signed);
      if (isNonNegative(form.minus(constant(all.min())), 2)
          && isNonNegative(constant(all.max()).minus(form), 2)) {
        return form;
      }
    }
    return null;
  }

  /** Expands an add or a mul by a constant. With {@code mayWrap}, only the low bits are right. */
  private LinearForm<Term> combine(SCEV expr, boolean mayWrap, boolean signed) {
    LinearForm<Term> form = new LinearForm<>();
    if (expr.is(Kind.MUL)) {
      return form.addMultiple(
          formOf(expr.operand(1), signed), expr.operand(0).number(mayWrap || signed));
    }
    for (SCEV addend : expr.operands()) {
      boolean isScaled = mayWrap && addend.isBinaryWithConstant(Kind.MUL);
      boolean asSigned = signed || (mayWrap && addend.isConstant());
      form.addMultiple(isScaled ? combine(addend, true, signed) : formOf(addend, asSigned), ONE);
    }
    return form;
  }

  private boolean isNonNegative(LinearForm<Term> form, int depth) {
    factory.budget.tick(1 + form.terms().size());
    if (!isUnboundedBelow(form) && form.range(this::intervalOf).isNonNegative()) {
      return true;
    } else if (depth == 0 || tries++ > MAX_TRIES) {
      return false;
    }
    for (Map.Entry<Term, BigInteger> entry : form.terms().entrySet()) {
      if (proveByEliminating(entry.getKey(), entry.getValue(), form, depth - 1)) {
        return true;
      }
    }
    return false;
  }

  /** Tries to prove a form non-negative by replacing one term with a bound on it. */
  private boolean proveByEliminating(
      Term term, BigInteger coefficient, LinearForm<Term> form, int depth) {
    Predicate<LinearForm<Term>> suffices =
        bound -> {
          BigInteger own = bound.coefficient(term);
          return own.signum() == coefficient.signum()
              && tries++ < MAX_TRIES
              && isNonNegative(
                  constant(ZERO)
                      .addMultiple(form, own.abs())
                      .addMultiple(bound, coefficient.abs().negate()),
                  depth);
        };
    if (term instanceof Expr value && isMinMaxOfSameSign(value)) {
      // A min or max equals one of its operands, and bounds all of them.
      Stream<LinearForm<Term>> gaps = gaps(value, BigInteger.valueOf(coefficient.signum()));
      boolean needsOne = value.expression().kind().isMax() == (coefficient.signum() > 0);
      if (needsOne ? gaps.anyMatch(suffices) : gaps.allMatch(suffices)) {
        return true;
      }
    }
    return known.stream().anyMatch(suffices) || boundsOn(term).stream().anyMatch(suffices);
  }

  private boolean isMinMaxOfSameSign(Expr value) {
    Kind kind = value.expression().kind();
    return kind.isMinMax()
        && (kind.isSigned() == value.signed()
            || facts.range(value.expression(), true).isNonNegative());
  }

  /** Returns the non-negative forms that bound an iteration number or a udiv by a constant. */
  private List<LinearForm<Term>> boundsOn(Term term) {
    if (term instanceof Iteration iteration) {
      LoopProperties properties = factory.loopProperties(iteration.loop());
      SCEV max = properties == null ? null : properties.symbolicMax();
      return max == null ? List.of() : List.of(formOf(max, false).minus(multiple(term, ONE)));
    }
    Expr value = (Expr) term;
    SCEV expr = value.expression();
    if (!isUnsigned(value)
        || !expr.is(Kind.UDIV)
        || !expr.operand(1).isConstant()
        || expr.operand(1).isConstant(0)) {
      return List.of();
    }
    BigInteger divisor = expr.operand(1).number(false);
    LinearForm<Term> remainder = formOf(expr.operand(0), false).minus(multiple(term, divisor));
    return List.of(remainder, constant(divisor.subtract(ONE)).minus(remainder));
  }

  private boolean isUnboundedBelow(LinearForm<Term> form) {
    return form.terms().entrySet().stream()
        .anyMatch(
            entry ->
                entry.getKey() instanceof Iteration iteration
                    && entry.getValue().signum() < 0
                    && constantMax(iteration) == null);
  }

  private @Nullable BigInteger constantMax(Iteration iteration) {
    LoopProperties properties = factory.loopProperties(iteration.loop());
    return properties == null ? null : properties.constantMax();
  }

  /** Returns the range of a term. For an unbounded iteration, only the minimum is valid. */
  private Interval intervalOf(Term term) {
    return term instanceof Expr value
        ? facts.range(value.expression(), value.signed())
        : new Interval(ZERO, Objects.requireNonNullElse(constantMax((Iteration) term), ZERO));
  }
}
