package dev.stride.core.math.set;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides exactly whether constraints have an integer solution, by Pugh's Omega test (1991). */
final class OmegaTest {
  /** The cost of each system. It lets the work limit bound the depth of the recursion. */
  static final int STEPS_PER_SYSTEM = 16;

  /** A variable to eliminate, with the number of pairs of bounds that this would combine. */
  private record Candidate(int variable, boolean isExact, long pairs) {}

  private final WorkLimit limit;

  OmegaTest(WorkLimit limit) {
    this.limit = limit;
  }

  boolean hasSolution(List<Row> equalities, Collection<Row> inequalities) {
    limit.spend(STEPS_PER_SYSTEM);
    List<Row> rows = new ArrayList<>(inequalities);
    if (!eliminateEqualities(new ArrayList<>(equalities), rows)) {
      return false;
    }
    Map<Row, Row> tightest = FourierMotzkin.tighten(rows, limit);
    if (tightest == null || tightest.isEmpty()) {
      return tightest != null;
    }
    Row narrowest = null;
    BigInteger minWidth = null;
    for (Map.Entry<Row, Row> entry : tightest.entrySet()) {
      Row opposite = tightest.get(entry.getKey().negate());
      BigInteger width =
          opposite == null ? null : opposite.constant().add(entry.getValue().constant());
      if (width != null && (minWidth == null || width.compareTo(minWidth) < 0)) {
        narrowest = entry.getValue();
        minWidth = width;
      }
    }
    if (narrowest != null && minWidth != null && minWidth.signum() <= 0) {
      return minWidth.signum() == 0 && hasSolution(List.of(narrowest), tightest.values());
    }
    return eliminate(
        tightest.values(),
        narrowest == null ? Map.of() : Map.of(narrowest, requireNonNull(minWidth)));
  }

  /**
   * Eliminates the equalities by substitution, and returns false if they have no solution. As in
   * Euclid's algorithm, changes of variables first reduce a coefficient to 1.
   */
  private boolean eliminateEqualities(List<Row> equalities, List<Row> inequalities) {
    while (!equalities.isEmpty()) {
      limit.spend(equalities.size() + inequalities.size());
      Row given = equalities.remove(equalities.size() - 1);
      if (given.failsGcdTest()) {
        return false;
      } else if (!given.isConstant()) {
        int variable = smallestCoefficient(given);
        Row row =
            (given.coefficient(variable).signum() < 0 ? given.negate() : given)
                .floorDiv(given.gcd());
        boolean isSolved = row.coefficient(variable).equals(BigInteger.ONE);
        Row own = Row.variable(variable);
        Row replacement =
            isSolved
                ? own.minus(row)
                : own.times(BigInteger.TWO).minus(row.floorDiv(row.coefficient(variable)));
        equalities.add(row);
        equalities.replaceAll(each -> each.substitute(variable, replacement));
        inequalities.replaceAll(each -> each.substitute(variable, replacement));
      }
    }
    return true;
  }

  private static int smallestCoefficient(Row row) {
    int best = row.length() - 1;
    for (int index = best - 1; index >= 0; index--) {
      BigInteger size = row.coefficient(index).abs();
      best = (size.signum() != 0 && size.compareTo(row.coefficient(best).abs()) < 0) ? index : best;
    }
    return best;
  }

  /**
   * Tests the real shadow, the dark shadow, and then the splinters or {@code slab} if that has
   * fewer cases. The slab maps the row with the narrowest two-sided bounds, if any, to its maximum.
   */
  private boolean eliminate(Collection<Row> rows, Map<Row, BigInteger> slab) {
    Candidate best = chooseVariable(rows);
    if (!hasSolution(List.of(), FourierMotzkin.shadow(rows, best.variable, false, limit))) {
      return false;
    } else if (best.isExact
        || hasSolution(List.of(), FourierMotzkin.shadow(rows, best.variable, true, limit))) {
      return true;
    }
    Map<Row, BigInteger> planes = splinters(rows, best.variable);
    return hasSolutionOnAny(
        (!slab.isEmpty() && numCases(slab).compareTo(numCases(planes)) < 0) ? slab : planes, rows);
  }

  private static Candidate chooseVariable(Collection<Row> rows) {
    Candidate best = null;
    Coefficients[] vectors = new Coefficients[rows.size()];
    int variables = 0;
    int filled = 0;
    for (Row row : rows) {
      vectors[filled++] = row.coefficients();
      variables = Math.max(variables, row.length());
    }
    for (int variable = 0; variable < variables; variable++) {
      int[] counts = new int[2];
      boolean[] hasLarge = new boolean[2];
      for (Coefficients vector : vectors) {
        if (vector.sign(variable) != 0) {
          int side = vector.sign(variable) > 0 ? 0 : 1;
          counts[side]++;
          hasLarge[side] |= vector.isLarge(variable);
        }
      }
      Candidate next =
          new Candidate(variable, !hasLarge[0] || !hasLarge[1], (long) counts[0] * counts[1]);
      if (counts[0] + counts[1] > 0
          && (best == null
              || (next.isExact == best.isExact ? next.pairs < best.pairs : next.isExact))) {
        best = next;
      }
    }
    return requireNonNull(best);
  }

  /** Maps each lower bound to how far from it a solution outside the dark shadow can lie. */
  private static Map<Row, BigInteger> splinters(Collection<Row> rows, int variable) {
    BigInteger steepest =
        rows.stream()
            .map(row -> row.coefficient(variable).negate())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    Map<Row, BigInteger> distances = new LinkedHashMap<>();
    for (Row lower : FourierMotzkin.withSign(rows, variable, 1)) {
      BigInteger own = lower.coefficient(variable);
      distances.put(
          lower, steepest.multiply(own).subtract(steepest).subtract(own).divide(steepest));
    }
    return distances;
  }

  private static BigInteger numCases(Map<Row, BigInteger> planes) {
    return planes.values().stream().reduce(BigInteger.valueOf(planes.size()), BigInteger::add);
  }

  private boolean hasSolutionOnAny(Map<Row, BigInteger> planes, Collection<Row> rows) {
    for (Map.Entry<Row, BigInteger> plane : planes.entrySet()) {
      for (BigInteger value = BigInteger.ZERO;
          value.compareTo(plane.getValue()) <= 0;
          value = value.add(BigInteger.ONE)) {
        if (hasSolution(List.of(plane.getKey().plus(value.negate())), rows)) {
          return true;
        }
      }
    }
    return false;
  }
}
