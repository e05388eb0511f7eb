package dev.stride.core.math.set;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Projects variables out of basic sets, exactly or by over-approximation. */
final class Projections {
  /** The cost of each case in a split by remainders. It rules out large divisors. */
  private static final int STEPS_PER_CASE = 2000;

  private Projections() {}

  /** Projects over the rationals. A div that uses a chosen variable must be chosen too. */
  static BasicSet projectOutRational(BasicSet set, IntPredicate chosen, WorkLimit limit) {
    List<Row> all = set.asInequalities();
    List<Row> definitions = set.divConstraints();
    for (int index = 0; index < definitions.size(); index++) {
      if (chosen.test(set.numDims() + index / 2)) {
        all.add(definitions.get(index));
      }
    }
    Map<Row, Row> rows = FourierMotzkin.tighten(all, limit);
    for (int variable = set.numVars() - 1; rows != null && variable >= 0; variable--) {
      if (chosen.test(variable) && FourierMotzkin.uses(rows, variable)) {
        rows = FourierMotzkin.eliminate(rows, variable, limit);
      }
    }
    return set.withInequalities(FourierMotzkin.rowsOf(rows));
  }

  /** Projects out the chosen dimensions and the divs that use them, over the rationals. */
  static BasicSet projectOutApprox(BasicSet set, IntPredicate chosen, WorkLimit limit) {
    return projectOutRational(set, dependents(set, chosen)::get, limit);
  }

  /** Returns the chosen dimensions, and the divs that use them directly or through other divs. */
  private static BitSet dependents(BasicSet set, IntPredicate chosen) {
    BitSet removed = new BitSet();
    IntStream.range(0, set.numDims()).filter(chosen).forEach(removed::set);
    for (int index = 0; index < set.divs().size(); index++) {
      Row dividend = set.divs().get(index).dividend();
      removed.set(set.numDims() + index, removed.stream().anyMatch(dividend::uses));
    }
    return removed;
  }

  /** Projects out the chosen dimensions exactly, adding divs and disjuncts only if needed. */
  static List<BasicSet> projectOut(BasicSet set, IntPredicate chosen, WorkLimit limit) {
    BasicSet rest = eliminateWhereExact(set, chosen, limit);
    int left = rest.lastUsedDim(chosen);
    return left < 0
        ? List.of(rest)
        : eliminate(rest, left, limit).stream()
            .flatMap(part -> projectOut(part, chosen, limit).stream())
            .toList();
  }

  /** Projects out those chosen dimensions for which Fourier-Motzkin elimination is exact. */
  static BasicSet eliminateWhereExact(BasicSet set, IntPredicate chosen, WorkLimit limit) {
    Map<Row, Row> rows = FourierMotzkin.tighten(set.asInequalities(), limit);
    List<Integer> pending = new ArrayList<>();
    for (int dimension = set.numDims() - 1; rows != null && dimension >= 0; dimension--) {
      if (chosen.test(dimension)
          && !set.hasDivOf(dimension)
          && FourierMotzkin.uses(rows, dimension)) {
        pending.add(dimension);
      }
    }
    int next = 0;
    while (rows != null && next < pending.size()) {
      int dimension = pending.get(next);
      if (FourierMotzkin.isExact(rows.values(), dimension, limit)) {
        rows = FourierMotzkin.eliminate(rows, dimension, limit);
        pending.remove(next);
        next = 0;
      } else {
        next++;
      }
    }
    return set.withInequalities(FourierMotzkin.rowsOf(rows));
  }

  /** Drops the divs that involve a dimension, and keeps what their definitions imply. */
  static BasicSet removeDivsOf(BasicSet set, int dimension, WorkLimit limit) {
    BitSet removed = dependents(set, each -> each == dimension);
    removed.clear(dimension);
    return removed.isEmpty() ? set : projectOutRational(set, removed::get, limit);
  }

  /** Projects out one dimension exactly, which may add divs and disjuncts. */
  static List<BasicSet> eliminate(BasicSet set, int dimension, WorkLimit limit) {
    if (set.isEmpty(limit)) {
      return List.of();
    }
    for (BasicSet.Div quotient : set.divs()) {
      BigInteger coefficient = quotient.dividend().coefficient(dimension);
      if (coefficient.signum() != 0) {
        BigInteger period = quotient.divisor().divide(quotient.divisor().gcd(coefficient));
        return splitByRemainder(set, dimension, period, limit);
      }
    }
    return List.of(withIntegerBounds(set, dimension, limit));
  }

  /** Splits by the dimension's remainder modulo {@code period}, which takes it out of a div. */
  private static List<BasicSet> splitByRemainder(
      BasicSet set, int dimension, BigInteger period, WorkLimit limit) {
    List<BasicSet> parts = new ArrayList<>();
    List<Row> images = set.identity();
    limit.spend(STEPS_PER_CASE * period.min(BigInteger.valueOf(1 << 16)).intValue());
    for (int remainder = 0; period.compareTo(BigInteger.valueOf(remainder)) > 0; remainder++) {
      images.set(dimension, Row.variable(dimension).times(period).plus(remainder));
      parts.addAll(eliminate(set.preimage(images), dimension, limit));
    }
    return parts;
  }

  /** Rounds lower bounds up with divs, since pairing is exact if one side has integer bounds. */
  private static BasicSet withIntegerBounds(BasicSet set, int dimension, WorkLimit limit) {
    List<Row> rows = set.asInequalities();
    boolean areUppersIntegral =
        FourierMotzkin.withSign(rows, dimension, -1).stream()
            .allMatch(row -> row.coefficient(dimension).abs().equals(BigInteger.ONE));
    BasicSet space = set;
    for (int index = 0; !areUppersIntegral && index < rows.size(); index++) {
      BigInteger coefficient = rows.get(index).coefficient(dimension);
      if (coefficient.compareTo(BigInteger.ONE) > 0) {
        BasicSet.Aff rounded = space.floor(rows.get(index), coefficient);
        space = rounded.set();
        rows.set(index, rounded.row());
      }
    }
    return space.withInequalities(FourierMotzkin.shadow(rows, dimension, false, limit));
  }
}
