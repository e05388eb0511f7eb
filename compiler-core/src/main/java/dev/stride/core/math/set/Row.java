package dev.stride.core.math.set;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An immutable affine expression over numbered variables, as a row of a constraint matrix. */
public final class Row {
  private static final BigInteger MINUS_ONE = BigInteger.ONE.negate();
  private static final Row ZERO = of(BigInteger.ZERO);

  private final BigInteger constant;
  private final Coefficients coefficients;

  private Row(BigInteger constant, Coefficients coefficients) {
    this.constant = constant;
    this.coefficients = coefficients;
  }

  public static Row of(BigInteger constant) {
    return new Row(constant, Coefficients.NONE);
  }

  public static Row of(long constant, long... coefficients) {
    return new Row(
        BigInteger.valueOf(constant),
        Coefficients.of(coefficients.length, index -> BigInteger.valueOf(coefficients[index])));
  }

  public static Row variable(int index) {
    return new Row(BigInteger.ZERO, Coefficients.unit(index));
  }

  public BigInteger constant() {
    return constant;
  }

  public BigInteger coefficient(int variable) {
    return coefficients.get(variable);
  }

  Coefficients coefficients() {
    return coefficients;
  }

  /** Returns one more than the index of the last variable whose coefficient is not 0. */
  public int length() {
    return coefficients.length();
  }

  boolean uses(int variable) {
    return coefficients.sign(variable) != 0;
  }

  public boolean isConstant() {
    return length() == 0;
  }

  /** Returns true if the other row is parallel to this one, and nowhere less. */
  boolean implies(Row other) {
    return coefficients.equals(other.coefficients) && constant.compareTo(other.constant) <= 0;
  }

  public Row plus(BigInteger number) {
    return new Row(constant.add(number), coefficients);
  }

  public Row plus(long number) {
    return plus(BigInteger.valueOf(number));
  }

  /** Returns {@code this + factor * other}. */
  public Row plus(Row other, BigInteger factor) {
    return factor.signum() == 0
        ? this
        : new Row(
            constant.add(other.constant.multiply(factor)),
            coefficients.plus(other.coefficients, factor));
  }

  public Row minus(Row other) {
    return plus(other, MINUS_ONE);
  }

  public Row times(BigInteger factor) {
    return factor.equals(BigInteger.ONE) ? this : ZERO.plus(this, factor);
  }

  public Row negate() {
    return new Row(constant.negate(), coefficients.negate());
  }

  /** Divides the constant and each coefficient by a positive integer, rounding down. */
  Row floorDiv(BigInteger divisor) {
    return divisor.equals(BigInteger.ONE)
        ? this
        : new Row(
            constant.subtract(constant.mod(divisor)).divide(divisor),
            coefficients.floorDiv(divisor));
  }

  /** Returns the greatest common divisor of the coefficients, or 0 for a constant row. */
  public BigInteger gcd() {
    return coefficients.gcd();
  }

  /** Returns true if the GCD test proves that the row is never 0. */
  public boolean failsGcdTest() {
    return (isConstant() ? constant : constant.mod(gcd())).signum() != 0;
  }

  /** Replaces a variable with a row, which may itself use that variable. */
  public Row substitute(int variable, Row replacement) {
    return uses(variable)
        ? plus(replacement.minus(variable(variable)), coefficient(variable))
        : this;
  }

  /** Replaces each variable with the row at its index. */
  public Row compose(List<Row> images) {
    Row result = of(constant);
    for (int index = 0; index < length(); index++) {
      result = uses(index) ? result.plus(images.get(index), coefficient(index)) : result;
    }
    return result;
  }

  /** Returns only the terms whose coefficients are multiples of {@code divisor}. */
  Row multiplesOf(BigInteger divisor) {
    IntFunction<BigInteger> kept =
        at -> coefficient(at).mod(divisor).signum() == 0 ? coefficient(at) : BigInteger.ZERO;
    return new Row(BigInteger.ZERO, Coefficients.of(length(), kept));
  }

  Row withoutConstant() {
    return new Row(BigInteger.ZERO, coefficients);
  }

  public BigInteger valueAt(List<BigInteger> point) {
    BigInteger value = constant;
    for (int index = 0; index < length(); index++) {
      value = value.add(coefficient(index).multiply(point.get(index)));
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row
        && constant.equals(row.constant)
        && coefficients.equals(row.coefficients);
  }

  @Override
  public int hashCode() {
    return 31 * coefficients.hashCode() + constant.hashCode();
  }

  @Override
  public String toString() {
    return constant + " + " + coefficients;
  }
}
