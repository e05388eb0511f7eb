package dev.stride.core.math.set;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A constant plus multiples of numbered variables. It is immutable. */
public final class Row {
  private static final BigInteger[] NONE = {};

  private final BigInteger constant;

  /** The last is not 0. */
  private final BigInteger[] coefficients;

  private Row(BigInteger constant, BigInteger[] coefficients) {
    int length = coefficients.length;
    while (length > 0 && coefficients[length - 1].signum() == 0) {
      length--;
    }
    this.constant = constant;
    this.coefficients =
        length == coefficients.length ? coefficients : Arrays.copyOf(coefficients, length);
  }

  public static Row of(BigInteger constant) {
    return new Row(constant, NONE);
  }

  public static Row of(long constant, long... coefficients) {
    return new Row(
        BigInteger.valueOf(constant),
        Arrays.stream(coefficients).mapToObj(BigInteger::valueOf).toArray(BigInteger[]::new));
  }

  public static Row variable(int index) {
    BigInteger[] coefficients = new BigInteger[index + 1];
    Arrays.fill(coefficients, BigInteger.ZERO);
    coefficients[index] = BigInteger.ONE;
    return new Row(BigInteger.ZERO, coefficients);
  }

  public BigInteger constant() {
    return constant;
  }

  public BigInteger coefficient(int variable) {
    return variable < coefficients.length ? coefficients[variable] : BigInteger.ZERO;
  }

  /** One more than the last variable that it has. */
  public int length() {
    return coefficients.length;
  }

  public boolean isConstant() {
    return coefficients.length == 0;
  }

  public Row plus(BigInteger number) {
    return new Row(constant.add(number), coefficients);
  }

  public Row plus(long number) {
    return plus(BigInteger.valueOf(number));
  }

  /** This plus a multiple of another. */
  public Row plus(Row other, BigInteger factor) {
    if (factor.signum() == 0) {
      return this;
    }
    BigInteger[] sums = new BigInteger[Math.max(length(), other.length())];
    for (int index = 0; index < sums.length; index++) {
      BigInteger added = other.coefficient(index);
      sums[index] =
          added.signum() == 0 ? coefficient(index) : coefficient(index).add(added.multiply(factor));
    }
    return new Row(constant.add(other.constant.multiply(factor)), sums);
  }

  public Row minus(Row other) {
    return plus(other, BigInteger.ONE.negate());
  }

  public Row times(BigInteger factor) {
    return factor.equals(BigInteger.ONE) ? this : map(number -> number.multiply(factor));
  }

  public Row negate() {
    return map(BigInteger::negate);
  }

  /** Changes the constant and each coefficient that is not 0. */
  private Row map(UnaryOperator<BigInteger> change) {
    BigInteger[] changed = coefficients.clone();
    for (int index = 0; index < changed.length; index++) {
      changed[index] = changed[index].signum() == 0 ? changed[index] : change.apply(changed[index]);
    }
    return new Row(change.apply(constant), changed);
  }

  /** Divides each number by a positive one, rounding down. */
  Row floorDivided(BigInteger divisor) {
    return divisor.equals(BigInteger.ONE)
        ? this
        : map(number -> number.subtract(number.mod(divisor)).divide(divisor));
  }

  /** The greatest common divisor of the coefficients; 0 if there are none. */
  public BigInteger divisor() {
    BigInteger divisor = BigInteger.ZERO;
    for (int index = 0; index < coefficients.length && !divisor.equals(BigInteger.ONE); index++) {
      divisor = coefficients[index].signum() == 0 ? divisor : divisor.gcd(coefficients[index]);
    }
    return divisor;
  }

  /** Whether its coefficients' divisor shows that it is never 0. */
  public boolean missesZero() {
    return (isConstant() ? constant : constant.mod(divisor())).signum() != 0;
  }

  /** With a variable replaced. The replacement may mention it again. */
  public Row substitute(int variable, Row replacement) {
    return coefficient(variable).signum() == 0
        ? this
        : plus(replacement.minus(variable(variable)), coefficient(variable));
  }

  /** With each variable replaced by the row at its number. */
  public Row compose(List<Row> images) {
    Row result = of(constant);
    for (int index = 0; index < coefficients.length; index++) {
      result = result.plus(images.get(index), coefficients[index]);
    }
    return result;
  }

  /** Just the variables whose coefficients a number divides. */
  Row multiplesOf(BigInteger divisor) {
    return withoutConstant()
        .map(number -> number.mod(divisor).signum() == 0 ? number : BigInteger.ZERO);
  }

  Row withoutConstant() {
    return new Row(BigInteger.ZERO, coefficients);
  }

  public BigInteger valueAt(List<BigInteger> point) {
    BigInteger value = constant;
    for (int index = 0; index < coefficients.length; index++) {
      value = value.add(coefficients[index].multiply(point.get(index)));
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row
        && constant.equals(row.constant)
        && Arrays.equals(coefficients, row.coefficients);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(coefficients) + constant.hashCode();
  }

  @Override
  public String toString() {
    return constant + " + " + Arrays.toString(coefficients);
  }
}
