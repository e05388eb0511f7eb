package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.Term.Iteration;
import dev.stride.core.analysis.algebra.Term.Reading;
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
  private static final int DEEPEST = 3;

  private static final int MOST_TRIES = 96;
  private static final int LARGEST_OPENED = 64;

  private final SCEVFactory algebra;
  private final Facts facts;
  private final Map<Reading, LinearForm<Term>> forms = new HashMap<>();

  /** The facts, as forms that are non-negative. */
  private final List<LinearForm<Term>> known = new ArrayList<>();

  private int tries;

  InequalityProver(SCEVFactory algebra, Facts facts) {
    this.algebra = algebra;
    this.facts = facts;
    for (int index = facts.list().size() - 1; index >= 0; index--) {
      Fact fact = facts.list().get(index);
      tries = 0;
      if (fact.condition() == ICmpPredicate.EQ) {
        known.add(slack(new Fact(ICmpPredicate.SLE, fact.left(), fact.right())));
        known.add(slack(new Fact(ICmpPredicate.SGE, fact.left(), fact.right())));
      } else if (fact.condition() != ICmpPredicate.NE) {
        known.add(slack(fact));
      }
    }
  }

  List<LinearForm<Term>> known() {
    return known;
  }

  LinearForm<Term> read(SCEV expression, boolean signed) {
    tries = 0;
    return formOf(expression, signed);
  }

  /** Returns {@link #boundsOn}, and for a min or max also its relation to each operand. */
  List<LinearForm<Term>> allBoundsOn(Term term) {
    tries = 0;
    List<LinearForm<Term>> bounds = new ArrayList<>(boundsOn(term));
    if (term instanceof Reading reading
        && (isExtremeInOwnOrder(reading)
            || (reading.expression().is(Kind.SEQUENTIAL_MINIMUM) && isUnsigned(reading)))) {
      gaps(reading, reading.expression().kind().isMaximum() ? ONE : ONE.negate())
          .forEach(bounds::add);
    }
    return bounds;
  }

  /** Returns {@code sign * (minMax - operand)} for each operand of a min or max. */
  private Stream<LinearForm<Term>> gaps(Reading minMax, BigInteger sign) {
    boolean signed = minMax.expression().kind().isSigned();
    return minMax.expression().operands().stream()
        .map(operand -> multiple(minMax, sign).addMultiple(formOf(operand, signed), sign.negate()));
  }

  private boolean isUnsigned(Reading reading) {
    return !reading.signed() || facts.hull(reading.expression(), true).isNonNegative();
  }

  @Nullable Interval boundedIntervalOf(Term term) {
    return (term instanceof Iteration iteration && mostOf(iteration) == null)
        ? null
        : intervalOf(term);
  }

  boolean prove(Fact claim) {
    tries = 0;
    return isNonNegative(slack(claim), DEEPEST);
  }

  /** Returns true if an addrec with a constant step fits its type after {@code count} steps. */
  boolean proveToFit(SCEV recurrence, SCEV count, boolean signed) {
    tries = 0;
    BigInteger step = recurrence.step().number();
    LinearForm<Term> last = formOf(recurrence.start(), signed).plus(formOf(count, false), step);
    Interval all = Interval.ofWidth(recurrence.width(), signed);
    return isNonNegative(
        step.signum() > 0 ? constant(all.max()).minus(last) : last.minus(constant(all.min())),
        DEEPEST);
  }

  /** Returns a form that is non-negative exactly when an inequality holds. */
  private LinearForm<Term> slack(Fact fact) {
    Fact rising = fact.ascends() ? fact : fact.swapped();
    boolean signed = fact.condition().isSigned();
    return formOf(rising.right(), signed)
        .minus(formOf(rising.left(), signed))
        .add(fact.isStrict() ? ONE.negate() : ZERO);
  }

  private static LinearForm<Term> multiple(Term term, BigInteger coefficient) {
    return new LinearForm<Term>().add(term, coefficient);
  }

  private static LinearForm<Term> constant(BigInteger number) {
    return new LinearForm<Term>().add(number);
  }

  /** Returns the linear form of an expression. It is cached, so callers must not modify it. */
  private LinearForm<Term> formOf(SCEV expression, boolean signed) {
    if (expression.isConstant()) {
      return constant(expression.number(signed));
    }
    boolean eitherWay = facts.hull(expression, true).isNonNegative();
    Reading reading = new Reading(expression, signed && !eitherWay);
    LinearForm<Term> form = forms.get(reading);
    if (form == null) {
      // Cache the opaque form first: expansion can come back here through a fact.
      LinearForm<Term> closed = multiple(reading, ONE);
      algebra.charge(BYTES_PER_FORM);
      forms.put(reading, closed);
      form = eitherWay ? open(expression, true) : null;
      form = form != null ? form : open(expression, reading.signed());
      form = form != null ? form : closed;
      forms.put(reading, form);
    }
    return form;
  }

  private @Nullable LinearForm<Term> open(SCEV expression, boolean signed) {
    if (expression.size() > LARGEST_OPENED) {
      return null;
    } else if (expression.kind().isExtension()) {
      return (signed || !expression.kind().isSigned())
          ? formOf(expression.operand(0), expression.kind().isSigned())
          : null;
    } else if (expression.isAffine() && expression.step().isConstant()) {
      return algebra.wraps().has(expression, NoWrapFlags.of(signed))
          ? constant(ZERO)
              .addMultiple(formOf(expression.start(), signed), ONE)
              .add(new Iteration(expression.loop()), expression.step().number(signed))
          : null;
    } else if (!expression.is(Kind.SUM) && !expression.isBinaryWithConstant(Kind.PRODUCT)) {
      return null;
    } else if (algebra.wraps().has(expression, NoWrapFlags.of(signed))) {
      return combine(expression, false, signed);
    }
    // Either signedness gives the right low bits, so a total that fits the type is exact.
    for (boolean order : List.of(signed, !signed)) {
      LinearForm<Term> form = combine(expression, true, order);
      Interval all = Interval.ofWidth(expression.width(), signed);
      if (isNonNegative(form.minus(constant(all.min())), 2)
          && isNonNegative(constant(all.max()).minus(form), 2)) {
        return form;
      }
    }
    return null;
  }

  /** Expands an add or a mul by a constant. With {@code mayWrap}, only the low bits are right. */
  private LinearForm<Term> combine(SCEV expression, boolean mayWrap, boolean signed) {
    LinearForm<Term> form = new LinearForm<>();
    if (expression.is(Kind.PRODUCT)) {
      return form.addMultiple(
          formOf(expression.operand(1), signed), expression.operand(0).number(mayWrap || signed));
    }
    for (SCEV addend : expression.operands()) {
      boolean isScaled = mayWrap && addend.isBinaryWithConstant(Kind.PRODUCT);
      boolean asSigned = signed || (mayWrap && addend.isConstant());
      form.addMultiple(isScaled ? combine(addend, true, signed) : formOf(addend, asSigned), ONE);
    }
    return form;
  }

  private boolean isNonNegative(LinearForm<Term> form, int depth) {
    algebra.budget.tick(1 + form.terms().size());
    if (!hasEndlessDecline(form) && form.over(this::intervalOf).isNonNegative()) {
      return true;
    } else if (depth == 0 || tries++ > MOST_TRIES) {
      return false;
    }
    for (Map.Entry<Term, BigInteger> entry : form.terms().entrySet()) {
      if (followsThrough(entry.getKey(), entry.getValue(), form, depth - 1)) {
        return true;
      }
    }
    return false;
  }

  /** Tries to prove a form non-negative by replacing one term with a bound on it. */
  private boolean followsThrough(
      Term term, BigInteger coefficient, LinearForm<Term> form, int depth) {
    Predicate<LinearForm<Term>> suffices =
        bound -> {
          BigInteger own = bound.coefficient(term);
          return own.signum() == coefficient.signum()
              && tries++ < MOST_TRIES
              && isNonNegative(
                  constant(ZERO)
                      .addMultiple(form, own.abs())
                      .addMultiple(bound, coefficient.abs().negate()),
                  depth);
        };
    if (term instanceof Reading reading && isExtremeInOwnOrder(reading)) {
      // A min or max equals one of its operands, and bounds all of them.
      Stream<LinearForm<Term>> gaps = gaps(reading, BigInteger.valueOf(coefficient.signum()));
      boolean needsOne = reading.expression().kind().isMaximum() == (coefficient.signum() > 0);
      if (needsOne ? gaps.anyMatch(suffices) : gaps.allMatch(suffices)) {
        return true;
      }
    }
    return known.stream().anyMatch(suffices) || boundsOn(term).stream().anyMatch(suffices);
  }

  private boolean isExtremeInOwnOrder(Reading reading) {
    Kind kind = reading.expression().kind();
    return kind.isExtreme()
        && (kind.isSigned() == reading.signed()
            || facts.hull(reading.expression(), true).isNonNegative());
  }

  /** Returns the non-negative forms that bound an iteration number or a udiv by a constant. */
  private List<LinearForm<Term>> boundsOn(Term term) {
    if (term instanceof Iteration iteration) {
      LoopProperties iterations = algebra.iterations(iteration.loop());
      SCEV most = iterations == null ? null : iterations.symbolicMost();
      return most == null ? List.of() : List.of(formOf(most, false).minus(multiple(term, ONE)));
    }
    Reading reading = (Reading) term;
    SCEV expression = reading.expression();
    if (!isUnsigned(reading)
        || !expression.is(Kind.QUOTIENT)
        || !expression.operand(1).isConstant()
        || expression.operand(1).isConstant(0)) {
      return List.of();
    }
    BigInteger divisor = expression.operand(1).number(false);
    LinearForm<Term> remainder =
        formOf(expression.operand(0), false).minus(multiple(term, divisor));
    return List.of(remainder, constant(divisor.subtract(ONE)).minus(remainder));
  }

  private boolean hasEndlessDecline(LinearForm<Term> form) {
    return form.terms().entrySet().stream()
        .anyMatch(
            entry ->
                entry.getKey() instanceof Iteration iteration
                    && entry.getValue().signum() < 0
                    && mostOf(iteration) == null);
  }

  private @Nullable BigInteger mostOf(Iteration iteration) {
    LoopProperties iterations = algebra.iterations(iteration.loop());
    return iterations == null ? null : iterations.most();
  }

  /** Returns the range of a term. For an unbounded iteration, only the minimum is valid. */
  private Interval intervalOf(Term term) {
    return term instanceof Reading reading
        ? facts.hull(reading.expression(), reading.signed())
        : new Interval(ZERO, Objects.requireNonNullElse(mostOf((Iteration) term), ZERO));
  }
}
