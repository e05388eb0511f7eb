package dev.stride.core.math.set;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The integer points at which some rows are 0 and others at least 0. Parameters and the two tuples
 * of a relation are just dimensions. The variables after the dimensions are quotients.
 *
 * @param quotients each may use the dimensions and the quotients before it
 */
public record BasicSet(
    int dimensions, List<Quotient> quotients, List<Row> equalities, List<Row> inequalities) {
  /** Rounds down. The divisor is positive. */
  public record Quotient(Row dividend, BigInteger divisor) {}

  public static BasicSet everything(int dimensions) {
    return new BasicSet(dimensions, List.of(), List.of(), List.of());
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** How many dimensions and quotients it has. */
  public int variables() {
    return dimensions + quotients.size();
  }

  /** The quotient is the last variable of the result. */
  public BasicSet withQuotient(Row dividend, BigInteger divisor) {
    return new BasicSet(
        dimensions,
        joined(quotients, List.of(new Quotient(dividend, divisor))),
        equalities,
        inequalities);
  }

  public BasicSet whereZero(Row row) {
    return new BasicSet(dimensions, quotients, joined(equalities, List.of(row)), inequalities);
  }

  public BasicSet whereNonNegative(Row row) {
    return new BasicSet(dimensions, quotients, equalities, joined(inequalities, List.of(row)));
  }

  public BasicSet whereNegative(Row row) {
    return whereNonNegative(row.negate().plus(-1));
  }

  private BasicSet map(UnaryOperator<Row> change) {
    return new BasicSet(
        dimensions,
        quotients.stream()
            .map(each -> new Quotient(change.apply(each.dividend), each.divisor))
            .toList(),
        equalities.stream().map(change).toList(),
        inequalities.stream().map(change).toList());
  }

  /** Another set with its quotients numbered after these. */
  private BasicSet after(BasicSet other) {
    return other.map(row -> row.shifted(dimensions, quotients.size()));
  }

  public BasicSet intersect(BasicSet other) {
    BasicSet moved = after(other);
    return new BasicSet(
        dimensions,
        joined(quotients, moved.quotients),
        joined(equalities, moved.equalities),
        joined(inequalities, moved.inequalities));
  }

  /**
   * The points that an affine map takes into this set. The map has a row for each dimension, over
   * as many.
   */
  public BasicSet preimage(List<Row> images) {
    return map(
        row -> {
          Row result = row;
          for (int index = 0; index < dimensions; index++) {
            result =
                result.plus(images.get(index).minus(Row.variable(index)), row.coefficient(index));
          }
          return result;
        });
  }

  /** Disjoint pieces, none of them empty: each breaks one more of the other's constraints. */
  public List<BasicSet> subtract(BasicSet other, Steps steps) {
    if (intersect(other).isEmpty(steps)) {
      return isEmpty(steps) ? List.of() : List.of(this);
    }
    BasicSet moved = after(other);
    BasicSet rest =
        new BasicSet(dimensions, joined(quotients, moved.quotients), equalities, inequalities);
    List<BasicSet> pieces = new ArrayList<>();
    for (Row row : moved.asInequalities()) {
      if (!rest.implies(row, steps)) {
        pieces.add(rest.whereNegative(row));
        rest = rest.whereNonNegative(row);
      }
    }
    return pieces;
  }

  private List<Row> asInequalities() {
    return joined(joined(equalities, equalities.stream().map(Row::negate).toList()), inequalities);
  }

  private List<Row> definitions() {
    List<Row> rows = new ArrayList<>();
    for (int index = 0; index < quotients.size(); index++) {
      Quotient quotient = quotients.get(index);
      Row remainder =
          quotient.dividend.plus(Row.variable(dimensions + index), quotient.divisor.negate());
      rows.add(remainder);
      rows.add(remainder.negate().plus(quotient.divisor).plus(-1));
    }
    return rows;
  }

  /** Exact. */
  public boolean isEmpty(Steps steps) {
    return !new OmegaTest(steps)
        .hasSolution(
            equalities, quotients.isEmpty() ? inequalities : joined(inequalities, definitions()));
  }

  /** Whether a row is at least 0 at every point. */
  public boolean implies(Row row, Steps steps) {
    return whereNegative(row).isEmpty(steps);
  }

  public boolean contains(List<BigInteger> point) {
    List<BigInteger> values = new ArrayList<>(point);
    quotients.forEach(
        each ->
            values.add(
                Row.of(each.dividend.valueAt(values)).floorDivided(each.divisor).constant()));
    return asInequalities().stream().allMatch(row -> row.valueAt(values).signum() >= 0);
  }

  /**
   * A superset of the points that some values of the chosen dimensions bring into the set. Those
   * are then free, and it has no quotients. That suits bounds, and is wrong for what must hold.
   */
  public BasicSet projectOut(IntPredicate chosen, Steps steps) {
    Map<Row, Row> rows = Shadows.tighten(joined(asInequalities(), definitions()), steps);
    for (int variable = variables() - 1; rows != null && variable >= 0; variable--) {
      if (variable >= dimensions || chosen.test(variable)) {
        rows = Shadows.tighten(Shadows.cast(rows.values(), variable, false, steps), steps);
      }
    }
    return new BasicSet(
        dimensions,
        List.of(),
        List.of(),
        rows == null ? List.of(Row.of(-1)) : List.copyOf(rows.values()));
  }

  /**
   * The same points, with opposite rows joined into equalities, and no constraint that the others
   * imply.
   */
  public BasicSet simplified(Steps steps) {
    Map<Row, Row> tightest = Shadows.tighten(asInequalities(), steps);
    if (tightest == null || isEmpty(steps)) {
      return everything(dimensions).whereNonNegative(Row.of(-1));
    }
    List<Row> kept = new ArrayList<>(tightest.values());
    for (Row row : tightest.values()) {
      kept.remove(row);
      if (!new BasicSet(dimensions, quotients, List.of(), kept).implies(row, steps)) {
        kept.add(row);
      }
    }
    Map<Boolean, List<Row>> paired =
        kept.stream().collect(Collectors.partitioningBy(row -> kept.contains(row.negate())));
    List<Row> zeros =
        requireNonNull(paired.get(true)).stream()
            .filter(row -> row.coefficient(row.length() - 1).signum() > 0)
            .toList();
    return new BasicSet(dimensions, quotients, zeros, requireNonNull(paired.get(false)));
  }
}
