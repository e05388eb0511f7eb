package dev.stride.core.transform.postupdate;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Helpers for offsets and steps, which are polynomials over {@link ExtendedValue}s. */
final class Offsets {
  /** Beyond these limits, a chain of sums or products would take quadratic time. */
  private static final int MAX_TERMS = 64;

  private static final int MAX_DEGREE = 4;

  private Offsets() {}

  static Stream<ExtendedValue> symbols(Polynomial offset) {
    return offset.monomials().keySet().stream()
        .mapMulti(
            (monomial, out) -> monomial.keySet().forEach(key -> out.accept((ExtendedValue) key)));
  }

  /** Returns the symbol that the offset equals, or null if it is anything else. */
  static @Nullable ExtendedValue asSymbol(Polynomial offset) {
    Map<Map<Object, Integer>, BigInteger> terms = offset.monomials();
    Map<Object, Integer> only = terms.size() == 1 ? terms.keySet().iterator().next() : Map.of();
    return (Polynomial.degreeOf(only) == 1 && terms.containsValue(BigInteger.ONE))
        ? (ExtendedValue) only.keySet().iterator().next()
        : null;
  }

  /** Returns true if the offset is small enough to go on with, and its numbers fit in 64 bits. */
  static boolean isWithinLimits(Polynomial offset) {
    int terms = 0;
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : offset.monomials().entrySet()) {
      int degree = Polynomial.degreeOf(term.getKey());
      if (degree > MAX_DEGREE || term.getValue().bitLength() >= Long.SIZE) {
        return false;
      }
      terms += degree > 0 ? 1 : 0;
    }
    return terms <= MAX_TERMS;
  }

  /** Multiplies by a fraction. Returns null unless all coefficients stay integers. */
  static @Nullable Polynomial scale(Polynomial offset, long numerator, long denominator) {
    return numerator == denominator ? offset : offset.times(numerator).dividedExactly(denominator);
  }
}
