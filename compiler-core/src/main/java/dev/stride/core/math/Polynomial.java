package dev.stride.core.math;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable polynomial over the integers. It maps each monomial, a map from variables to their
 * powers, to a coefficient that is not 0. Terms keep their order, which equality ignores.
 */
public final class Polynomial {
  /** A variable that stands for a polynomial divided by a positive number, rounded down. */
  public record Floor(Polynomial dividend, BigInteger divisor) implements Variable {
    @Override
    public List<Polynomial> operands() {
      return List.of(dividend);
    }
  }

  private static final Map<Object, Integer> CONSTANT = Monomial.ONE;
  public static final Polynomial ZERO = of(0);
  private static final Polynomial ONE = of(1);

  private final Map<Map<Object, Integer>, BigInteger> monomials;

  /** Is 0 until it is first needed. Polynomials nest, so computing it each time would be slow. */
  private int hash;

  public Polynomial(Map<Map<Object, Integer>, BigInteger> monomials) {
    this.monomials = monomials;
  }

  public static Polynomial of(BigInteger number) {
    return new Polynomial(number.signum() == 0 ? Map.of() : Map.of(CONSTANT, number));
  }

  public static Polynomial of(long number) {
    return of(BigInteger.valueOf(number));
  }

  /** Returns the polynomial of one variable, which may be any object that can be a map key. */
  public static Polynomial variable(Object key) {
    return new Polynomial(Map.of(Monomial.of(key), BigInteger.ONE));
  }

  public static int degreeOf(Map<Object, Integer> monomial) {
    int degree = 0;
    for (int power : monomial.values()) {
      degree += power;
    }
    return degree;
  }

  public Map<Map<Object, Integer>, BigInteger> monomials() {
    return monomials;
  }

  public BigInteger constant() {
    return monomials.getOrDefault(CONSTANT, BigInteger.ZERO);
  }

  public boolean isZero() {
    return monomials.isEmpty();
  }

  public boolean isConstant() {
    return isZero() || (monomials.size() == 1 && monomials.containsKey(CONSTANT));
  }

  /** Returns the number of variables when powers and quotients are written out. */
  public long weight() {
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

  public boolean isLinear() {
    return monomials.keySet().stream().allMatch(monomial -> degreeOf(monomial) <= 1);
  }

  public Stream<Object> variables() {
    return monomials.keySet().stream().flatMap(monomial -> monomial.keySet().stream()).distinct();
  }

  /** Returns true if a variable of some term passes a test. */
  public boolean hasVariable(Predicate<Object> test) {
    for (Map<Object, Integer> monomial : monomials.keySet()) {
      for (Object variable : monomial.keySet()) {
        if (test.test(variable)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the greatest common divisor of all coefficients, or 0 for the zero polynomial. */
  public BigInteger content() {
    BigInteger divisor = BigInteger.ZERO;
    for (BigInteger coefficient : monomials.values()) {
      divisor = divisor.gcd(coefficient);
    }
    return divisor;
  }

  public Polynomial plus(Polynomial other) {
    if (isZero() || other.isZero()) {
      return isZero() ? other : this;
    }
    Map<Map<Object, Integer>, BigInteger> sum = new LinkedHashMap<>(monomials);
    other.addTo(sum, BigInteger.ONE);
    return new Polynomial(sum);
  }

  /** Adds a multiple of this polynomial to the terms of another. The factor must not be 0. */
  private void addTo(Map<Map<Object, Integer>, BigInteger> sum, BigInteger factor) {
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : monomials.entrySet()) {
      sum.merge(term.getKey(), multiply(term.getValue(), factor), Polynomial::sumUnlessZero);
    }
  }

  private static BigInteger multiply(BigInteger coefficient, BigInteger factor) {
    return factor.equals(BigInteger.ONE) ? coefficient : coefficient.multiply(factor);
  }

  private static @Nullable BigInteger sumUnlessZero(BigInteger first, BigInteger second) {
    BigInteger sum = first.add(second);
    return sum.signum() == 0 ? null : sum;
  }

  public Polynomial plus(long number) {
    return plus(of(number));
  }

  public Polynomial minus(Polynomial other) {
    return other.isZero() ? this : plus(other.negate());
  }

  public Polynomial negate() {
    return withCoefficients(BigInteger::negate);
  }

  /** Returns each monomial times its coefficient. */
  public List<Polynomial> terms() {
    List<Polynomial> terms = new ArrayList<>(monomials.size());
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : monomials.entrySet()) {
      terms.add(new Polynomial(Map.of(term.getKey(), term.getValue())));
    }
    return terms;
  }

  /** Returns the sum of the terms that pass a test. */
  public Polynomial filter(BiPredicate<Map<Object, Integer>, BigInteger> test) {
    Map<Map<Object, Integer>, BigInteger> kept = new LinkedHashMap<>();
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : monomials.entrySet()) {
      if (test.test(term.getKey(), term.getValue())) {
        kept.put(term.getKey(), term.getValue());
      }
    }
    return new Polynomial(kept);
  }

  /** Replaces each variable by a polynomial, and multiplies out. */
  public Polynomial substitute(Function<Object, Polynomial> replacements) {
    Map<Map<Object, Integer>, BigInteger> sum = new LinkedHashMap<>();
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : monomials.entrySet()) {
      Polynomial product = ONE;
      for (Map.Entry<Object, Integer> factor : term.getKey().entrySet()) {
        Polynomial replacement = replacements.apply(factor.getKey());
        for (int power = 0; power < factor.getValue(); power++) {
          product = product.times(replacement);
        }
      }
      product.addTo(sum, term.getValue());
    }
    return new Polynomial(sum);
  }

  public Polynomial times(BigInteger factor) {
    if (factor.equals(BigInteger.ONE)) {
      return this;
    }
    return factor.signum() == 0 ? ZERO : withCoefficients(factor::multiply);
  }

  public Polynomial times(long factor) {
    return times(BigInteger.valueOf(factor));
  }

  /** Returns the quotient, or null unless the positive divisor divides each coefficient. */
  public @Nullable Polynomial dividedExactly(long divisor) {
    BigInteger number = BigInteger.valueOf(divisor);
    return content().mod(number).signum() == 0 ? dividedBy(number) : null;
  }

  /** Divides by a number that must divide each coefficient. */
  public Polynomial dividedBy(BigInteger divisor) {
    return withCoefficients(coefficient -> coefficient.divide(divisor));
  }

  private Polynomial withCoefficients(UnaryOperator<BigInteger> change) {
    if (monomials.size() == 1) {
      Map.Entry<Map<Object, Integer>, BigInteger> term = monomials.entrySet().iterator().next();
      return new Polynomial(Map.of(term.getKey(), change.apply(term.getValue())));
    }
    Map<Map<Object, Integer>, BigInteger> changed = new LinkedHashMap<>();
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : monomials.entrySet()) {
      changed.put(term.getKey(), change.apply(term.getValue()));
    }
    return new Polynomial(changed);
  }

  public Polynomial times(Polynomial other) {
    if (isConstant() || other.isConstant()) {
      return isConstant() ? other.times(constant()) : times(other.constant());
    }
    return times(
        other,
        (left, right) -> {
          Map<Object, Integer> both = new LinkedHashMap<>(left);
          right.forEach((key, power) -> both.merge(key, power, Integer::sum));
          return Monomial.copyOf(both);
        });
  }

  /** Multiplies out, using {@code multiply} to form the product of two monomials. */
  public Polynomial times(Polynomial other, BinaryOperator<Map<Object, Integer>> multiply) {
    LinearForm<Map<Object, Integer>> product = new LinearForm<>();
    monomials.forEach(
        (left, first) ->
            other.monomials.forEach(
                (right, second) ->
                    product.add(multiply.apply(left, right), first.multiply(second))));
    return new Polynomial(product.terms());
  }

  /** Moves the constant behind the other terms, which affects the order of a product's terms. */
  public Polynomial withConstantLast() {
    return filter((monomial, coefficient) -> !monomial.isEmpty()).plus(of(constant()));
  }

  /** Returns the terms that have a variable, each divided by that variable once. */
  public Polynomial cofactorOf(Object variable) {
    Map<Map<Object, Integer>, BigInteger> cofactor = new LinkedHashMap<>();
    monomials.forEach(
        (monomial, coefficient) -> {
          if (monomial.containsKey(variable)) {
            Map<Object, Integer> rest = new LinkedHashMap<>(monomial);
            rest.computeIfPresent(variable, (key, power) -> power == 1 ? null : power - 1);
            cofactor.put(Monomial.copyOf(rest), coefficient);
          }
        });
    return new Polynomial(cofactor);
  }

  /** Replaces the variables by others, which must be distinct. */
  public Polynomial renamed(UnaryOperator<Object> keys) {
    Map<Map<Object, Integer>, BigInteger> renamed = new LinkedHashMap<>();
    monomials.forEach(
        (monomial, coefficient) -> {
          Map<Object, Integer> others = new LinkedHashMap<>();
          monomial.forEach((key, power) -> others.put(keys.apply(key), power));
          renamed.put(Monomial.copyOf(others), coefficient);
        });
    return new Polynomial(renamed);
  }

  /** Returns the range, given those of the variables, or null if a variable has none. */
  public @Nullable Interval range(Function<Object, @Nullable Interval> intervals) {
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

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polynomial polynomial && monomials.equals(polynomial.monomials);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = monomials.hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    return monomials.toString();
  }
}
