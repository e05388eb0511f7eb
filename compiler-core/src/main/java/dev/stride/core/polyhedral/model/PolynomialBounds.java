package dev.stride.core.polyhedral.model;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Bounds polynomials by interval arithmetic, from the known or the full range of each variable. */
public final class PolynomialBounds {

  private final Map<Variable, Interval> known;

  public PolynomialBounds(Map<Variable, Interval> known) {

    this.known = new HashMap<>(known);
  }

  /** Records the range of the counter of a loop that is being entered. */
  public void enter(int depth, Polynomial first, Polynomial last) {
    BigInteger min = of(first).min();
    known.put(new Symbol.Counter(depth), new Interval(min, min.max(of(last).max())));
  }

  public Interval of(Polynomial number) {
    return requireNonNull(number.range(key -> of((Variable) key)));
  }

  public Interval of(Variable symbol) {
    Interval interval = known.get(symbol);
    if (interval != null) {
      return interval;
    } else if (symbol instanceof Symbol.Parameter parameter) {
      return Interval.ofWidth(parameter.width(), parameter.isSigned());
    } else if (symbol instanceof Polynomial.Floor floor) {
      Interval dividend = of(floor.dividend());
      UnaryOperator<BigInteger> divide =
          end -> QuasiAffine.floor(Polynomial.of(end), floor.divisor()).constant();
      return new Interval(divide.apply(dividend.min()), divide.apply(dividend.max()));
    } else if (symbol instanceof Symbol.MinMax minMax) {

      return minMax.operands().stream()
          .map(this::of)
          .reduce((left, right) -> left.minMax(right, minMax.isMax()))
          .orElseThrow();
    } else if (symbol instanceof Symbol.Select select) {
      return of(select.whenTrue()).hull(of(select.whenFalse()));
    }
    return of(((Symbol.Group) symbol).content());
  }

  /** Replaces the comparisons that the bounds decide by true or false. */
  public Constraint simplify(Constraint constraint) {
    if (constraint instanceof Constraint.Junction junction) {
      List<Constraint> parts = junction.parts().stream().map(this::simplify).toList();
      return junction.all() ? Constraint.all(parts) : Constraint.any(parts);
    }
    Constraint.Relation relation = (Constraint.Relation) constraint;
    Interval values = of(relation.number());
    boolean isDecided =
        relation.sign() == Constraint.Sign.NON_NEGATIVE
            ? values.isNonNegative()
            : values.isPositive();
    return (isDecided || values.isNegative())
        ? Constraint.test(Polynomial.of(values.min()), relation.sign())
        : constraint;
  }

  /** Returns a bound on the magnitude of every partial sum and product, in any order. */
  public BigInteger reach(Polynomial number) {
    BigInteger sum = BigInteger.ZERO;
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : number.monomials().entrySet()) {
      BigInteger product = term.getValue().abs();
      for (Map.Entry<Object, Integer> factor : term.getKey().entrySet()) {
        product =
            product.multiply(
                of((Variable) factor.getKey())
                    .magnitude()
                    .max(BigInteger.ONE)
                    .pow(factor.getValue()));
      }
      sum = sum.add(product);
    }
    return sum;
  }
}
