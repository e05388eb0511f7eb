package dev.stride.core.math;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A mutable sum of an integer constant and multiples of terms. Terms keep the order in which they
 * were added, and none has the coefficient 0.
 */
public final class LinearForm<T> {
  private final Map<T, BigInteger> terms = new LinkedHashMap<>();
  private BigInteger constant = BigInteger.ZERO;

  public BigInteger constant() {
    return constant;
  }

  /** Returns a view that maps each term to its coefficient. */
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

  /** Returns a new form, the sum of this one and a multiple of another. */
  public LinearForm<T> plus(LinearForm<T> other, BigInteger factor) {
    return new LinearForm<T>().addMultiple(this, BigInteger.ONE).addMultiple(other, factor);
  }

  public LinearForm<T> minus(LinearForm<T> other) {
    return plus(other, BigInteger.ONE.negate());
  }

  /** Returns the range of the sum, given those of the terms. */
  public Interval range(Function<T, Interval> intervals) {
    Interval total = Interval.of(constant);
    for (Map.Entry<T, BigInteger> term : terms.entrySet()) {
      total = total.plus(intervals.apply(term.getKey()).times(term.getValue()));
    }
    return total;
  }
}
