package dev.stride.core.math.set;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant plus multiples of numbered variables. It is immutable. */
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

  /** One more than the last variable that it has. */
  public int length() {
    return coefficients.length();
  }

  public boolean isConstant() {
    return length() == 0;
  }

  public Row plus(BigInteger number) {
    return new Row(constant.add(number), coefficients);
  }

  public Row plus(long number) {
    return plus(BigInteger.valueOf(number));
  }

  /** This plus a multiple of another. */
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
    return times(MINUS_ONE);
  }

  /** Divides each number by a positive one, rounding down. */
  Row floorDivided(BigInteger divisor) {
    return divisor.equals(BigInteger.ONE)
        ? this
        : new Row(
            constant.subtract(constant.mod(divisor)).divide(divisor),
            coefficients.floorDivided(divisor));
  }

  /** The greatest common divisor of the coefficients; 0 if there are none. */
  public BigInteger divisor() {
    return coefficients.divisor();
  }

  /** Whether its coefficients' divisor shows that it is never 0. */
  public boolean missesZero() {
    return (isConstant() ? constant : constant.mod(divisor())).signum() != 0;
  }

  /** With a variable replaced. The replacement may mention it again. */
  public Row substitute(int variable, Row replacement) {
    return coefficients.sign(variable) == 0
        ? this
        : plus(replacement.minus(variable(variable)), coefficient(variable));
  }

  /** With each variable replaced by the row at its number. */
  public Row compose(List<Row> images) {
    Row result = of(constant);
    for (int index = 0; index < length(); index++) {
      result = result.plus(images.get(index), coefficient(index));
    }
    return result;
  }

  /** Just the variables whose coefficients a number divides. */
  Row multiplesOf(BigInteger divisor) {
    return new Row(
        BigInteger.ZERO,
        Coefficients.of(
            length(),
            index ->
                coefficient(index).mod(divisor).signum() == 0
                    ? coefficient(index)
                    : BigInteger.ZERO));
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
