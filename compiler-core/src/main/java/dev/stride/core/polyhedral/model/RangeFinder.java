package dev.stride.core.polyhedral.model;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds a polynomial over an iteration domain by polynomials in the parameters alone.
 *
 * <p>It writes the polynomial as a sum of strides times affine functions of the counters, and
 * bounds each function by projection. It assumes nothing of the strides, so it is right for
 * negative ones too, and it is exact if the functions vary independently.
 *
 * <pre>
 * i * m + j  for  0 &lt;= i &lt; n, 0 &lt;= j &lt; m:  min(0, m * (n - 1))  to  max(0, m * (n - 1)) + m - 1
 * </pre>
 */
public record RangeFinder(Space space) {
  /** Stands for the bound of an empty set. It is beyond any offset. */
  private static final BigInteger INFINITY = BigInteger.ONE.shiftLeft(62);

  /** Inclusive bounds on one convex part of a domain, which is empty unless the condition holds. */
  public record Range(Constraint condition, Polynomial min, Polynomial max) {}

  /** Returns true if the polynomial passes {@link #byStride}. */
  public static boolean canBound(Polynomial polynomial) {
    return QuasiAffine.isAffine(polynomial) || byStride(polynomial) != null;
  }

  /** Returns the affine function that each stride multiplies, or null if there is no such form. */
  public static @Nullable Map<Polynomial, Polynomial> byStride(Polynomial polynomial) {
    Map<Polynomial, Polynomial> functions = new LinkedHashMap<>();
    for (Polynomial term : polynomial.terms()) {
      Variable counter = firstVarying(term.monomials().keySet().iterator().next());
      if (counter != null) {
        Polynomial cofactor = term.cofactorOf(counter);
        if (QuasiAffine.varies(cofactor) || !QuasiAffine.isAffine(counter.toPolynomial())) {
          return null;
        }
        BigInteger factor = cofactor.monomials().values().iterator().next();
        functions.merge(
            cofactor.dividedBy(factor), counter.toPolynomial().times(factor), Polynomial::plus);
      }
    }
    return functions;
  }

  private static @Nullable Variable firstVarying(Map<Object, Integer> monomial) {
    for (Object factor : monomial.keySet()) {
      if (QuasiAffine.varies((Variable) factor)) {
        return (Variable) factor;
      }
    }
    return null;
  }

  /**
   * Adds the parameters that a space needs to bound a polynomial, which must pass {@link
   * #byStride}.
   */
  public static void collect(Polynomial number, Set<Variable> parameters) {
    (QuasiAffine.isAffine(number) ? List.of(number) : requireNonNull(byStride(number)).values())
        .forEach(each -> Space.collect(each, parameters));
  }

  /** Returns a range for each part of a domain. The polynomial must pass {@link #byStride}. */
  public List<Range> rangesOf(Polynomial polynomial, PresburgerSet domain) {
    Polynomial invariant = polynomial.filter((monomial, factor) -> !QuasiAffine.varies(monomial));
    List<Range> ranges = new ArrayList<>();
    for (BasicSet part : domain.disjuncts()) {
      BasicSet nonEmpty = part.projectOutRational(space::isCounter, space.steps());
      Range sum =
          new Range(space.constraint(nonEmpty.simplify(space.steps())), invariant, invariant);
      for (Map.Entry<Polynomial, Polynomial> term :
          requireNonNull(byStride(polynomial)).entrySet()) {
        sum = sum == null ? null : add(sum, term.getKey(), term.getValue(), part);
      }
      if (sum != null) {
        ranges.add(sum);
      }
    }
    return ranges;
  }

  /** Adds a stride times an affine function to a range. Returns null if the part is empty. */
  private @Nullable Range add(Range sum, Polynomial stride, Polynomial function, BasicSet part) {
    List<Polynomial> mins = new ArrayList<>();
    List<Polynomial> maxs = new ArrayList<>();
    for (BasicSet values : valuesOf(function, part)) {
      BasicSet shadow = values.projectOutRational(space::isCounter, space.steps());
      if (!shadow.isEmpty(space.steps())) {
        shadow = shadow.simplify(space.steps());
        mins.add(bound(shadow, 1));
        maxs.add(bound(shadow, -1));
      }
    }
    if (mins.isEmpty()) {
      return null;
    }
    List<Polynomial> ends =
        Lists.map(
            List.of(QuasiAffine.minMax(false, mins), QuasiAffine.minMax(true, maxs)),
            stride::times);
    return new Range(
        sum.condition,
        sum.min.plus(stride.isConstant() ? ends.get(0) : QuasiAffine.minMax(false, ends)),
        sum.max.plus(stride.isConstant() ? ends.get(1) : QuasiAffine.minMax(true, ends)));
  }

  /**
   * Returns the points of a domain, with the value of an affine function in the spare dimension.
   */
  public PresburgerSet graphOf(Polynomial function, PresburgerSet domain) {
    return new PresburgerSet(Lists.flatMap(domain.disjuncts(), part -> valuesOf(function, part)));
  }

  /** Returns pieces of a set in which the spare dimension is the value of an affine function. */
  private List<BasicSet> valuesOf(Polynomial function, BasicSet set) {
    return Lists.map(
        space.pieces(set, function),
        piece -> piece.set().addEquality(piece.row().minus(Row.variable(space.spare()))));
  }

  private Polynomial bound(BasicSet values, int side) {
    List<Polynomial> bounds = space.bounds(values, space.spare(), side);
    // The superset of a bounded set can be unbounded. No check passes with such a range.
    return bounds.isEmpty()
        ? Polynomial.of(BigInteger.ONE.shiftLeft(Long.SIZE + 1)).times(-side)
        : QuasiAffine.minMax(side > 0, bounds);
  }

  /**
   * Returns ranges of an affine function whose ends it really takes wherever their conditions hold,
   * or null if the projection is not exact. Unlike those of {@link #rangesOf} they are safe to
   * read.
   */
  public @Nullable List<Range> exactRangesOf(Polynomial function, PresburgerSet domain) {
    List<Range> ranges = new ArrayList<>();
    for (BasicSet part : domain.disjuncts()) {
      for (BasicSet values : valuesOf(function, part)) {
        for (BasicSet exact :
            PresburgerSet.of(values).projectOut(space::isCounter, space.steps()).disjuncts()) {
          if (exact.hasDivOf(space.spare())) {
            return null;
          }
          Range range =
              new Range(
                  space.constraint(
                      exact.filter(row -> row.coefficient(space.spare()).signum() == 0)),
                  bound(exact, 1),
                  bound(exact, -1));
          ranges.add(
              new Range(
                  range.condition.and(Constraint.atLeast(range.max, range.min)),
                  range.min,
                  range.max));
        }
      }
    }
    return ranges;
  }

  /** Returns the hull of at least one range. A part that is empty at run time does not widen it. */
  public static Range hull(List<Range> ranges) {
    return new Range(
        Constraint.any(Lists.map(ranges, Range::condition)), end(ranges, false), end(ranges, true));
  }

  private static Polynomial end(List<Range> ranges, boolean isMax) {
    Map<Constraint, List<Polynomial>> ends = new LinkedHashMap<>();
    for (Range range : ranges) {
      ends.computeIfAbsent(range.condition, key -> new ArrayList<>())
          .add(isMax ? range.max : range.min);
    }
    Map<Polynomial, Constraint> conditions = new LinkedHashMap<>();
    ends.forEach(
        (condition, own) ->
            conditions.merge(QuasiAffine.minMax(isMax, own), condition, Constraint::or));
    Polynomial none = Polynomial.of(isMax ? INFINITY.negate() : INFINITY);
    return QuasiAffine.minMax(
        isMax,
        conditions.entrySet().stream()
            .map(
                each ->
                    conditions.size() == 1
                        ? each.getKey()
                        : QuasiAffine.select(each.getValue(), each.getKey(), none))
            .toList());
  }

  /** Returns a condition on the parameters under which a constraint holds on all of a domain. */
  public Constraint holdsOn(Constraint constraint, PresburgerSet domain) {
    if (constraint instanceof Constraint.Junction junction) {
      List<Constraint> parts = Lists.map(junction.parts(), part -> holdsOn(part, domain));
      return junction.all() ? Constraint.all(parts) : Constraint.any(parts);
    }
    Constraint.Relation relation = (Constraint.Relation) constraint;
    return Constraint.all(
        Lists.map(
            rangesOf(relation.number(), domain),
            range -> holdsOn(relation.sign(), range).or(range.condition.not())));
  }

  private static Constraint holdsOn(Constraint.Sign sign, Range range) {
    return switch (sign) {
      case NON_NEGATIVE -> Constraint.atLeast(range.min, Polynomial.ZERO);
      case ZERO ->
          Constraint.atLeast(range.min, Polynomial.ZERO)
              .and(Constraint.atLeast(Polynomial.ZERO, range.max));
      case NON_ZERO ->
          Constraint.atLeast(range.min, Polynomial.of(1))
              .or(Constraint.atLeast(Polynomial.of(-1), range.max));
    };
  }
}
