package dev.stride.core.polyhedral.model;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
      return new Interval(
          floorDiv(dividend.min(), floor.divisor()), floorDiv(dividend.max(), floor.divisor()));
    } else if (symbol instanceof Symbol.MinMax minMax) {

      Interval extreme = of(minMax.operands().get(0));
      for (int index = 1; index < minMax.operands().size(); index++) {
        extreme = extreme.minMax(of(minMax.operands().get(index)), minMax.isMax());
      }
      return extreme;
    } else if (symbol instanceof Symbol.Select select) {
      return of(select.whenTrue()).hull(of(select.whenFalse()));
    }
    return of(((Symbol.Group) symbol).content());
  }

  private static BigInteger floorDiv(BigInteger dividend, BigInteger divisor) {
    return dividend.subtract(dividend.mod(divisor)).divide(divisor);
  }

  /** Replaces the comparisons that the bounds decide by true or false. */
  public Constraint simplify(Constraint constraint) {
    if (constraint instanceof Constraint.Junction junction) {
      List<Constraint> parts = Lists.map(junction.parts(), this::simplify);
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
        BigInteger size = of((Variable) factor.getKey()).magnitude().max(BigInteger.ONE);
        for (int power = 0; power < factor.getValue(); power++) {
          product = product.multiply(size);
        }
      }
      sum = sum.add(product);
    }
    return sum;
  }
}
