package dev.stride.core.math.set;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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

  /** A row over the variables of a set. */
  public record Piece(BasicSet set, Row row) {}

  /** A row divided and rounded down. The set gains a quotient only if it has none that will do. */
  public Piece floor(Row dividend, BigInteger divisor) {
    Row whole = dividend.multiplesOf(divisor);
    Row rest = dividend.minus(whole);
    if (rest.isConstant()) {
      return new Piece(this, dividend.floorDivided(divisor));
    }
    int known = quotients.indexOf(new Quotient(rest, divisor));
    Row quotient = Row.variable(known < 0 ? variables() : dimensions + known);
    return new Piece(
        known < 0 ? withQuotient(rest, divisor) : this,
        whole.floorDivided(divisor).plus(quotient, BigInteger.ONE));
  }

  /** A row for each dimension, which is that dimension. */
  public List<Row> identity() {
    return IntStream.range(0, dimensions).mapToObj(Row::variable).collect(Collectors.toList());
  }

  /**
   * The constraints of another set, whose dimensions are these rows, over the quotients of this one
   * and those that they need besides.
   */
  private BasicSet adopt(BasicSet other, List<Row> dimensionImages) {
    BasicSet host = this;
    List<Row> images = new ArrayList<>(dimensionImages);
    BitSet used = other.usedVariables();
    for (Quotient quotient : other.quotients) {
      Piece piece =
          used.get(images.size())
              ? host.floor(quotient.dividend.compose(images), quotient.divisor)
              : new Piece(host, Row.of(0));
      host = piece.set;
      images.add(piece.row);
    }
    return new BasicSet(
        dimensions,
        host.quotients,
        other.equalities.stream().map(row -> row.compose(images)).toList(),
        other.inequalities.stream().map(row -> row.compose(images)).toList());
  }

  /** The constraints of another set with the same dimensions, as {@link #adopt} gives them. */
  BasicSet after(BasicSet other) {
    return other.quotients.isEmpty()
        ? new BasicSet(dimensions, quotients, other.equalities, other.inequalities)
        : adopt(other, identity());
  }

  private BitSet usedVariables() {
    BitSet used = new BitSet();
    Consumer<Row> note =
        row ->
            IntStream.range(0, row.length())
                .filter(index -> row.coefficient(index).signum() != 0)
                .forEach(used::set);
    if (!quotients.isEmpty()) {
      joined(equalities, inequalities).forEach(note);
    }
    for (int index = quotients.size() - 1; index >= 0; index--) {
      if (used.get(dimensions + index)) {
        note.accept(quotients.get(index).dividend);
      }
    }
    return used;
  }

  /** Whether a dimension is in the dividend of a quotient. */
  public boolean divides(int dimension) {
    return quotients.stream().anyMatch(each -> each.dividend.coefficient(dimension).signum() != 0);
  }

  /** The last of some dimensions that a constraint or a quotient mentions, or -1. */
  int lastUsedDimension(IntPredicate chosen) {
    List<Row> rows = joined(equalities, inequalities);
    return IntStream.range(0, dimensions)
        .filter(chosen)
        .filter(
            each ->
                divides(each) || rows.stream().anyMatch(row -> row.coefficient(each).signum() != 0))
        .max()
        .orElse(-1);
  }

  /** The superset that keeps just some of the constraints, each taken as inequalities. */
  public BasicSet filter(Predicate<Row> kept) {
    List<Row> rows = asInequalities().stream().distinct().filter(kept).toList();
    return everything(dimensions).after(new BasicSet(dimensions, quotients, List.of(), rows));
  }

  public BasicSet intersect(BasicSet other) {
    BasicSet moved = after(other);
    return new BasicSet(
        dimensions,
        moved.quotients,
        joined(equalities, moved.equalities),
        joined(inequalities, moved.inequalities));
  }

  /**
   * The points that an affine map takes into this set. The map has a row for each dimension, over
   * as many.
   */
  public BasicSet preimage(List<Row> images) {
    return preimage(images, dimensions);
  }

  /** Likewise for a map from some other number of dimensions. */
  public BasicSet preimage(List<Row> images, int sourceDimensions) {
    return everything(sourceDimensions).adopt(this, images);
  }

  /** Disjoint pieces, none of them empty: each breaks one more of the other's constraints. */
  public List<BasicSet> subtract(BasicSet other, WorkLimit steps) {
    if (intersect(other).isEmpty(steps)) {
      return isEmpty(steps) ? List.of() : List.of(this);
    }
    BasicSet moved = after(other);
    BasicSet rest = new BasicSet(dimensions, moved.quotients, equalities, inequalities);
    List<BasicSet> pieces = new ArrayList<>();
    for (Row row : moved.asInequalities()) {
      if (!rest.implies(row, steps)) {
        pieces.add(rest.whereNegative(row));
        rest = rest.whereNonNegative(row);
      }
    }
    return pieces;
  }

  /** Rows that are at least 0, and say all that its constraints say. */
  public List<Row> asInequalities() {
    return joined(joined(equalities, equalities.stream().map(Row::negate).toList()), inequalities);
  }

  /** Two rows for each quotient, which together say what it is. */
  List<Row> definitions() {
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
  public boolean isEmpty(WorkLimit steps) {
    return !new OmegaTest(steps)
        .hasSolution(
            equalities, quotients.isEmpty() ? inequalities : joined(inequalities, definitions()));
  }

  /** Whether a row is at least 0 at every point. */
  public boolean implies(Row row, WorkLimit steps) {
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
  public BasicSet projectOut(IntPredicate chosen, WorkLimit steps) {
    return Projections.relax(
        this, variable -> variable >= dimensions || chosen.test(variable), steps);
  }

  /**
   * Exactly the points that some values of the chosen dimensions bring into the set, or null if it
   * might take further quotients or several parts to say that.
   */
  public @Nullable BasicSet exactShadow(IntPredicate chosen, WorkLimit steps) {
    BasicSet rest = Projections.withoutExactDimensions(this, chosen, steps);
    return rest.lastUsedDimension(chosen) < 0 ? rest : null;
  }

  /** A superset that is an interval along one dimension, since no quotient divides that. */
  public BasicSet withoutQuotientsOf(int dimension, WorkLimit steps) {
    return Projections.withoutQuotientsOf(this, dimension, steps);
  }

  /**
   * The same points as inequalities alone, of which no two are parallel. It needs no emptiness
   * test.
   */
  public BasicSet tightened(WorkLimit steps) {
    Map<Row, Row> tightest = FourierMotzkin.tighten(asInequalities(), steps);
    return new BasicSet(
        dimensions,
        quotients,
        List.of(),
        tightest == null ? List.of(Row.of(-1)) : List.copyOf(tightest.values()));
  }

  /** The same points, with no constraint that follows from the others and from what is known. */
  public BasicSet given(BasicSet known, WorkLimit steps) {
    Map<Row, Row> tightest = FourierMotzkin.tighten(asInequalities(), steps);
    if (tightest == null || intersect(known).isEmpty(steps)) {
      return everything(dimensions).whereNonNegative(Row.of(-1));
    }
    List<Row> kept = new ArrayList<>(tightest.values());
    for (Row row : tightest.values()) {
      kept.remove(row);
      if (!new BasicSet(dimensions, quotients, List.of(), kept)
          .intersect(known)
          .implies(row, steps)) {
        kept.add(row);
      }
    }
    return everything(dimensions).after(paired(kept));
  }

  /**
   * The same points, with opposite rows joined into equalities, and no constraint that the others
   * imply.
   */
  public BasicSet simplified(WorkLimit steps) {
    return given(everything(dimensions), steps);
  }

  private BasicSet paired(List<Row> kept) {
    Map<Boolean, List<Row>> paired =
        kept.stream().collect(Collectors.partitioningBy(row -> kept.contains(row.negate())));
    List<Row> zeros =
        requireNonNull(paired.get(true)).stream()
            .filter(row -> row.coefficient(row.length() - 1).signum() > 0)
            .toList();
    return new BasicSet(dimensions, quotients, zeros, requireNonNull(paired.get(false)));
  }
}
