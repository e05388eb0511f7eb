package dev.stride.core.math;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A constant plus multiples of terms, over the whole numbers. It is built up in place. Terms keep
 * the order in which they came, and none has the coefficient 0.
 */
public final class LinearForm<T> {
  private final Map<T, BigInteger> terms = new LinkedHashMap<>();
  private BigInteger constant = BigInteger.ZERO;

  public BigInteger constant() {
    return constant;
  }

  /** Each term with its coefficient. */
  public Map<T, BigInteger> terms() {
    return Collections.unmodifiableMap(terms);
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public BigInteger coefficient(T term) {
    return terms.getOrDefault(term, BigInteger.ZERO);
  }

  public LinearForm<T> add(BigInteger number) {
    constant = constant.add(number);
    return this;
  }

  public LinearForm<T> add(T term, BigInteger coefficient) {
    if (terms.merge(term, coefficient, BigInteger::add).signum() == 0) {
      terms.remove(term);
    }
    return this;
  }

  public LinearForm<T> addMultiple(LinearForm<T> other, BigInteger factor) {
    other.terms.forEach((term, coefficient) -> add(term, coefficient.multiply(factor)));
    return add(other.constant.multiply(factor));
  }

  /** A new form: this one and a multiple of another. */
  public LinearForm<T> plus(LinearForm<T> other, BigInteger factor) {
    return new LinearForm<T>().addMultiple(this, BigInteger.ONE).addMultiple(other, factor);
  }

  /** A new form. */
  public LinearForm<T> minus(LinearForm<T> other) {
    return plus(other, BigInteger.ONE.negate());
  }

  /** Its values, where each term takes any value of its interval. */
  public Interval over(Function<T, Interval> intervals) {
    Interval total = Interval.of(constant);
    for (Map.Entry<T, BigInteger> term : terms.entrySet()) {
      total = total.plus(intervals.apply(term.getKey()).times(term.getValue()));
    }
    return total;
  }
}
