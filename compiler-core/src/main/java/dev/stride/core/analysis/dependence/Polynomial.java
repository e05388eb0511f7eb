package dev.stride.core.analysis.dependence;

import dev.stride.core.math.Interval;
import dev.stride.core.math.LinearForm;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A polynomial over the whole numbers. It is immutable, and no coefficient is 0. */
record Polynomial(Map<Map<Object, Integer>, BigInteger> monomials) {
  /** A variable that stands for a polynomial divided by a positive number, rounded down. */
  record Floor(Polynomial dividend, BigInteger divisor) {}

  private static final Map<Object, Integer> CONSTANT = Map.of();

  static Polynomial of(BigInteger number) {
    return new Polynomial(number.signum() == 0 ? Map.of() : Map.of(CONSTANT, number));
  }

  static Polynomial of(long number) {
    return of(BigInteger.valueOf(number));
  }

  /** A variable is any key. */
  static Polynomial variable(Object key) {
    return new Polynomial(Map.of(Map.of(key, 1), BigInteger.ONE));
  }

  static int degreeOf(Map<Object, Integer> monomial) {
    return monomial.values().stream().mapToInt(Integer::intValue).sum();
  }

  BigInteger constant() {
    return monomials.getOrDefault(CONSTANT, BigInteger.ZERO);
  }

  boolean isConstant() {
    return monomials.size() == (constant().signum() == 0 ? 0 : 1);
  }

  /** How many variables it has when powers and quotients are written out. */
  long weight() {
    long weight = 0;
    for (Map<Object, Integer> monomial : monomials.keySet()) {
      for (Map.Entry<Object, Integer> factor : monomial.entrySet()) {
        weight +=
            factor.getValue()
                * (factor.getKey() instanceof Floor floor ? 1 + floor.dividend.weight() : 1);
      }
    }
    return weight;
  }

  boolean isLinear() {
    return monomials.keySet().stream().allMatch(monomial -> degreeOf(monomial) <= 1);
  }

  Stream<Object> variables() {
    return monomials.keySet().stream().flatMap(monomial -> monomial.keySet().stream()).distinct();
  }

  /** The greatest common divisor of all coefficients. */
  BigInteger content() {
    return monomials.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
  }

  Polynomial plus(Polynomial other) {
    Map<Map<Object, Integer>, BigInteger> sum = new LinkedHashMap<>(monomials);
    other.monomials.forEach(
        (monomial, coefficient) -> sum.merge(monomial, coefficient, BigInteger::add));
    sum.values().removeIf(coefficient -> coefficient.signum() == 0);
    return new Polynomial(sum);
  }

  Polynomial minus(Polynomial other) {
    return plus(other.times(BigInteger.ONE.negate()));
  }

  Polynomial times(BigInteger factor) {
    return factor.signum() == 0
        ? of(0)
        : withCoefficients(coefficient -> coefficient.multiply(factor));
  }

  /** By a number that divides each coefficient. */
  Polynomial dividedBy(BigInteger divisor) {
    return withCoefficients(coefficient -> coefficient.divide(divisor));
  }

  private Polynomial withCoefficients(UnaryOperator<BigInteger> change) {
    Map<Map<Object, Integer>, BigInteger> changed = new LinkedHashMap<>(monomials);
    changed.replaceAll((monomial, coefficient) -> change.apply(coefficient));
    return new Polynomial(changed);
  }

  Polynomial times(Polynomial other) {
    LinearForm<Map<Object, Integer>> product = new LinearForm<>();
    monomials.forEach(
        (left, first) ->
            other.monomials.forEach(
                (right, second) -> {
                  Map<Object, Integer> both = new LinkedHashMap<>(left);
                  right.forEach((key, power) -> both.merge(key, power, Integer::sum));
                  product.add(both, first.multiply(second));
                }));
    return new Polynomial(product.terms());
  }

  /** The monomials that have a variable, each with one power of it less. */
  Polynomial cofactorOf(Object variable) {
    Map<Map<Object, Integer>, BigInteger> cofactor = new LinkedHashMap<>();
    monomials.forEach(
        (monomial, coefficient) -> {
          if (monomial.containsKey(variable)) {
            Map<Object, Integer> rest = new LinkedHashMap<>(monomial);
            rest.computeIfPresent(variable, (key, power) -> power == 1 ? null : power - 1);
            cofactor.put(rest, coefficient);
          }
        });
    return new Polynomial(cofactor);
  }

  /** With other keys for its variables, which must stay distinct. */
  Polynomial renamed(UnaryOperator<Object> keys) {
    Map<Map<Object, Integer>, BigInteger> renamed = new LinkedHashMap<>();
    monomials.forEach(
        (monomial, coefficient) -> {
          Map<Object, Integer> others = new LinkedHashMap<>();
          monomial.forEach((key, power) -> others.put(keys.apply(key), power));
          renamed.put(others, coefficient);
        });
    return new Polynomial(renamed);
  }

  /** Null if a variable has no interval. */
  @Nullable Interval over(Function<Object, @Nullable Interval> intervals) {
    Interval total = Interval.ZERO;
    for (Map.Entry<Map<Object, Integer>, BigInteger> monomial : monomials.entrySet()) {
      Interval product = Interval.of(monomial.getValue());
      for (Map.Entry<Object, Integer> factor : monomial.getKey().entrySet()) {
        Interval interval = intervals.apply(factor.getKey());
        if (interval == null) {
          return null;
        }
        for (int power = 0; power < factor.getValue(); power++) {
          product = product.times(interval);
        }
      }
      total = total.plus(product);
    }
    return total;
  }
}
