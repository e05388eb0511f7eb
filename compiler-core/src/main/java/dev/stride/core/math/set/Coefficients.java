package dev.stride.core.math.set;

import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable vector of integers, which reads as 0 past its length. If all of them fit in an int,
 * as they mostly do, arithmetic allocates no {@link BigInteger}.
 */
final class Coefficients {
  static final Coefficients NONE = new Coefficients(new int[0], null);

  /** The entries without trailing zeros, clamped to [-2, 2] if {@link #wide} is not null. */
  private final int[] narrow;

  private final BigInteger @Nullable [] wide;

  private Coefficients(int[] narrow, BigInteger @Nullable [] wide) {
    int length = narrow.length;
    while (length > 0 && narrow[length - 1] == 0) {
      length--;
    }
    this.narrow = length == narrow.length ? narrow : Arrays.copyOf(narrow, length);
    this.wide = wide == null ? null : Arrays.copyOf(wide, length);
  }

  static Coefficients of(int length, IntFunction<BigInteger> numbers) {
    BigInteger[] all = new BigInteger[length];
    Arrays.setAll(all, numbers);
    boolean fits = Lists.all(Arrays.asList(all), Coefficients::isNarrow);
    int[] narrow = new int[length];
    for (int at = 0; at < length; at++) {
      narrow[at] =
          fits ? all[at].intValue() : all[at].signum() * Math.min(2, all[at].abs().bitLength());
    }
    return new Coefficients(narrow, fits ? null : all);
  }

  static Coefficients unit(int index) {
    int[] narrow = new int[index + 1];
    narrow[index] = 1;
    return new Coefficients(narrow, null);
  }

  private static boolean isNarrow(BigInteger number) {
    return number.bitLength() < Integer.SIZE && number.intValue() != Integer.MIN_VALUE;
  }

  int length() {
    return narrow.length;
  }

  private int narrow(int index) {
    return index < narrow.length ? narrow[index] : 0;
  }

  BigInteger get(int index) {
    return (wide == null || index >= wide.length) ? BigInteger.valueOf(narrow(index)) : wide[index];
  }

  /** Returns the first entries times a sign, or null unless all entries fit in an int. */
  long @Nullable [] toLongs(int count, int sign) {
    if (wide != null) {
      return null;
    }
    long[] entries = new long[count];
    for (int index = 0; index < narrow.length; index++) {
      entries[index] = (long) sign * narrow[index];
    }
    return entries;
  }

  int sign(int index) {
    return Integer.signum(narrow(index));
  }

  /** Returns true if the absolute value of the entry exceeds 1. */
  boolean isLarge(int index) {
    return Math.abs(narrow(index)) > 1;
  }

  Coefficients negate() {
    if (wide != null) {
      return of(length(), index -> get(index).negate());
    }
    int[] negated = new int[length()];
    for (int index = 0; index < negated.length; index++) {
      negated[index] = -narrow[index];
    }
    return new Coefficients(negated, null);
  }

  /** Returns {@code this + factor * other}. */
  Coefficients plus(Coefficients other, BigInteger factor) {
    int[] sums = new int[Math.max(length(), other.length())];
    boolean fits = wide == null && other.wide == null && isNarrow(factor);
    long multiplier = factor.longValue();
    for (int index = 0; fits && index < sums.length; index++) {
      long sum = narrow(index) + multiplier * other.narrow(index);
      sums[index] = (int) sum;
      fits = Math.abs(sum) <= Integer.MAX_VALUE;
    }
    return fits
        ? new Coefficients(sums, null)
        : of(sums.length, index -> get(index).add(other.get(index).multiply(factor)));
  }

  /** Divides each entry by a positive integer, rounding down. */
  Coefficients floorDiv(BigInteger divisor) {
    if (wide != null || !isNarrow(divisor)) {
      return of(length(), index -> get(index).subtract(get(index).mod(divisor)).divide(divisor));
    }
    int[] quotients = new int[length()];
    Arrays.setAll(quotients, index -> Math.floorDiv(narrow[index], divisor.intValue()));
    return new Coefficients(quotients, null);
  }

  /** Returns the greatest common divisor of the entries, or 0 if all are 0. */
  BigInteger gcd() {
    if (wide != null) {
      return Arrays.stream(wide).reduce(BigInteger.ZERO, BigInteger::gcd);
    }
    int divisor = 0;
    for (int index = 0; index < narrow.length && divisor != 1; index++) {
      for (int rest = Math.abs(narrow[index]); rest != 0; ) {
        int remainder = divisor % rest;
        divisor = rest;
        rest = remainder;
      }
    }
    return BigInteger.valueOf(divisor);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Coefficients vector
        && Arrays.equals(narrow, vector.narrow)
        && Arrays.equals(wide, vector.wide);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(wide) + Arrays.hashCode(narrow);
  }

  @Override
  public String toString() {
    return wide == null ? Arrays.toString(narrow) : Arrays.toString(wide);
  }
}
