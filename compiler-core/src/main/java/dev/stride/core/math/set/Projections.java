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
  static BasicSet relax(BasicSet set, IntPredicate chosen, WorkLimit steps) {
    List<Row> all = set.asInequalities();
    List<Row> definitions = set.definitions();
    for (int index = 0; index < definitions.size(); index++) {
      if (chosen.test(set.dimensions() + index / 2)) {
        all.add(definitions.get(index));
      }
    }
    Map<Row, Row> rows = FourierMotzkin.tighten(all, steps);
    for (int variable = set.variables() - 1; rows != null && variable >= 0; variable--) {
      if (chosen.test(variable)) {
        rows = FourierMotzkin.eliminate(rows, variable, steps);
      }
    }
    return set.withInequalities(FourierMotzkin.rowsOf(rows));
  }

  /** Projects out the chosen dimensions and the divs that use them, over the rationals. */
  static BasicSet shadow(BasicSet set, IntPredicate chosen, WorkLimit steps) {
    return relax(set, dependents(set, chosen)::get, steps);
  }

  /** Returns the chosen dimensions, and the divs that use them directly or through other divs. */
  private static BitSet dependents(BasicSet set, IntPredicate chosen) {
    BitSet removed = new BitSet();
    IntStream.range(0, set.dimensions()).filter(chosen).forEach(removed::set);
    for (int index = 0; index < set.quotients().size(); index++) {
      Row dividend = set.quotients().get(index).dividend();
      removed.set(set.dimensions() + index, removed.stream().anyMatch(dividend::uses));
    }
    return removed;
  }

  /** Projects out the chosen dimensions exactly, adding divs and disjuncts only if needed. */
  static List<BasicSet> project(BasicSet set, IntPredicate chosen, WorkLimit steps) {
    BasicSet rest = withoutExactDimensions(set, chosen, steps);
    int left = rest.lastUsedDimension(chosen);
    return left < 0
        ? List.of(rest)
        : eliminate(rest, left, steps).stream()
            .flatMap(part -> project(part, chosen, steps).stream())
            .toList();
  }

  /** Projects out those chosen dimensions for which Fourier-Motzkin elimination is exact. */
  static BasicSet withoutExactDimensions(BasicSet set, IntPredicate chosen, WorkLimit steps) {
    Map<Row, Row> rows = FourierMotzkin.tighten(set.asInequalities(), steps);
    List<Integer> pending = new ArrayList<>();
    IntStream.range(0, set.dimensions())
        .filter(dimension -> chosen.test(dimension) && !set.divides(dimension))
        .forEach(dimension -> pending.add(0, dimension));
    int next = 0;
    while (rows != null && next < pending.size()) {
      int dimension = pending.get(next);
      if (FourierMotzkin.isExact(rows.values(), dimension, steps)) {
        rows = FourierMotzkin.eliminate(rows, dimension, steps);
        pending.remove(next);
        next = 0;
      } else {
        next++;
      }
    }
    return set.withInequalities(FourierMotzkin.rowsOf(rows));
  }

  /** Drops the divs that involve a dimension, and keeps what their definitions imply. */
  static BasicSet withoutQuotientsOf(BasicSet set, int dimension, WorkLimit steps) {
    BitSet removed = dependents(set, each -> each == dimension);
    removed.clear(dimension);
    return removed.isEmpty() ? set : relax(set, removed::get, steps);
  }

  /** Projects out one dimension exactly, which may add divs and disjuncts. */
  static List<BasicSet> eliminate(BasicSet set, int dimension, WorkLimit steps) {
    if (set.isEmpty(steps)) {
      return List.of();
    }
    for (BasicSet.Quotient quotient : set.quotients()) {
      BigInteger coefficient = quotient.dividend().coefficient(dimension);
      if (coefficient.signum() != 0) {
        BigInteger period = quotient.divisor().divide(quotient.divisor().gcd(coefficient));
        return byRemainders(set, dimension, period, steps);
      }
    }
    return List.of(withWholeBounds(set, dimension, steps));
  }

  /** Splits by the dimension's remainder modulo {@code period}, which takes it out of a div. */
  private static List<BasicSet> byRemainders(
      BasicSet set, int dimension, BigInteger period, WorkLimit steps) {
    List<BasicSet> parts = new ArrayList<>();
    List<Row> images = set.identity();
    steps.spend(STEPS_PER_CASE * period.min(BigInteger.valueOf(1 << 16)).intValue());
    for (int remainder = 0; period.compareTo(BigInteger.valueOf(remainder)) > 0; remainder++) {
      images.set(dimension, Row.variable(dimension).times(period).plus(remainder));
      parts.addAll(eliminate(set.preimage(images), dimension, steps));
    }
    return parts;
  }

  /** Rounds lower bounds up with divs, since pairing is exact if one side has integer bounds. */
  private static BasicSet withWholeBounds(BasicSet set, int dimension, WorkLimit steps) {
    List<Row> rows = set.asInequalities();
    boolean areUppersWhole =
        FourierMotzkin.withSign(rows, dimension, -1).stream()
            .allMatch(row -> row.coefficient(dimension).abs().equals(BigInteger.ONE));
    BasicSet host = set;
    for (int index = 0; !areUppersWhole && index < rows.size(); index++) {
      BigInteger coefficient = rows.get(index).coefficient(dimension);
      if (coefficient.compareTo(BigInteger.ONE) > 0) {
        BasicSet.Piece rounded = host.floor(rows.get(index), coefficient);
        host = rounded.set();
        rows.set(index, rounded.row());
      }
    }
    return host.withInequalities(FourierMotzkin.cast(rows, dimension, false, steps));
  }
}
