package dev.stride.core.transform.postupdate;

import dev.stride.core.math.Interval;
import dev.stride.core.math.LinearForm;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A linear form that is never changed. Each term is a product of atoms, and nearly always of one.
 * It agrees with what it stands for in the low 64 bits.
 */
final class Amount {
  static final Amount ZERO = of(BigInteger.ZERO);

  /** Beyond these, a chain of sums or products would take quadratic time. */
  private static final int MOST_TERMS = 64;

  private static final int MOST_FACTORS = 4;

  private static final Comparator<Atom> ORDER =
      Comparator.<Atom>comparingInt(atom -> atom.value().id()).thenComparing(Atom::signed);

  private final LinearForm<List<Atom>> form;

  private Amount(LinearForm<List<Atom>> form) {
    this.form = form;
  }

  static Amount of(BigInteger number) {
    return new Amount(new LinearForm<List<Atom>>().add(number));
  }

  static Amount of(Atom atom) {
    return new Amount(new LinearForm<List<Atom>>().add(List.of(atom), BigInteger.ONE));
  }

  BigInteger constant() {
    return form.constant();
  }

  Map<List<Atom>, BigInteger> terms() {
    return form.terms();
  }

  Stream<Atom> atoms() {
    return terms().keySet().stream().flatMap(List::stream);
  }

  boolean isConstant() {
    return form.isConstant();
  }

  boolean isZero() {
    return isConstant() && constant().signum() == 0;
  }

  /** Null unless it is just one atom. */
  @Nullable Atom lone() {
    List<Atom> only = terms().size() == 1 ? terms().keySet().iterator().next() : List.of();
    return (only.size() == 1
            && constant().signum() == 0
            && form.coefficient(only).equals(BigInteger.ONE))
        ? only.get(0)
        : null;
  }

  /** Whether it is small enough to go on with, and its numbers have 64 bits. */
  boolean isWithinLimits() {
    for (Map.Entry<List<Atom>, BigInteger> term : terms().entrySet()) {
      if (term.getKey().size() > MOST_FACTORS || term.getValue().bitLength() >= Long.SIZE) {
        return false;
      }
    }
    return terms().size() <= MOST_TERMS && constant().bitLength() < Long.SIZE;
  }

  Amount plus(Amount other) {
    return other.isZero() ? this : plus(other, BigInteger.ONE);
  }

  Amount minus(Amount other) {
    return plus(other, BigInteger.ONE.negate());
  }

  Amount plus(Amount other, BigInteger factor) {
    return new Amount(form.plus(other.form, factor));
  }

  Amount times(long factor) {
    return factor == 1 ? this : ZERO.plus(this, BigInteger.valueOf(factor));
  }

  Amount times(Amount other) {
    return new Amount(
        form.times(
            other.form,
            (first, second) ->
                Stream.concat(first.stream(), second.stream()).sorted(ORDER).toList()));
  }

  /** Multiplied by a fraction; null unless that leaves all its numbers whole. */
  @Nullable Amount scaled(long numerator, long denominator) {
    if (numerator == denominator) {
      return this;
    }
    Amount multiple = times(numerator);
    BigInteger divisor = BigInteger.valueOf(denominator);
    LinearForm<List<Atom>> quotient = multiple.form.dividedExactly(divisor);
    return quotient == null ? null : new Amount(quotient);
  }

  /** With each atom replaced. */
  Amount substitute(Function<Atom, Amount> replacement) {
    Amount total = of(constant());
    for (Map.Entry<List<Atom>, BigInteger> term : terms().entrySet()) {
      total =
          total.plus(
              term.getKey().stream().map(replacement).reduce(Amount::times).orElseThrow(),
              term.getValue());
    }
    return total;
  }

  Interval over(Function<Atom, Interval> intervals) {
    return form.over(term -> term.stream().map(intervals).reduce(Interval::times).orElseThrow());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Amount that
        && constant().equals(that.constant())
        && terms().equals(that.terms());
  }

  @Override
  public int hashCode() {
    return constant().hashCode() + terms().hashCode();
  }
}
