package dev.stride.core.math.set;

import static dev.stride.core.support.Lists.concat;

import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The integer points that satisfy a conjunction of affine constraints, like {@code isl_basic_set}
 * and MLIR's {@code IntegerPolyhedron}. It is immutable and has no space: parameters and both
 * tuples of a relation are all just dimensions. The variables of a row are the dimensions followed
 * by the divs, and each div may use the variables before it.
 *
 * @param equalities rows that are equal to 0
 * @param inequalities rows that are at least 0
 */
public record BasicSet(int numDims, List<Div> divs, List<Row> equalities, List<Row> inequalities) {
  /** A local variable equal to {@code floor(dividend / divisor)}, with a positive divisor. */
  public record Div(Row dividend, BigInteger divisor) {}

  public static BasicSet universe(int dimensions) {
    return new BasicSet(dimensions, List.of(), List.of(), List.of());
  }

  /** Returns the number of dimensions and divs. */
  public int numVars() {
    return numDims + divs.size();
  }

  /** Returns this set with a new div as its last variable. */
  public BasicSet addDiv(Row dividend, BigInteger divisor) {
    List<Div> more = concat(divs, List.of(new Div(dividend, divisor)));
    return new BasicSet(numDims, more, equalities, inequalities);
  }

  public BasicSet addEquality(Row row) {
    return new BasicSet(numDims, divs, concat(equalities, List.of(row)), inequalities);
  }

  public BasicSet addInequality(Row row) {
    return new BasicSet(numDims, divs, equalities, concat(inequalities, List.of(row)));
  }

  public BasicSet addComplement(Row row) {
    return addInequality(row.negate().plus(-1));
  }

  /** A row together with the set that defines its divs, like {@code isl_aff}. */
  public record Aff(BasicSet set, Row row) {}

  /** Returns {@code floor(dividend / divisor)}. Adds a div only if no existing one will do. */
  public Aff floor(Row dividend, BigInteger divisor) {
    Row multiples = dividend.multiplesOf(divisor);
    Row rest = dividend.minus(multiples);
    if (rest.isConstant()) {
      return new Aff(this, dividend.floorDiv(divisor));
    }
    int existing = divs.indexOf(new Div(rest, divisor));
    Row quotient = Row.variable(existing < 0 ? numVars() : numDims + existing);
    return new Aff(
        existing < 0 ? addDiv(rest, divisor) : this,
        multiples.floorDiv(divisor).plus(quotient, BigInteger.ONE));
  }

  /** Returns the identity map, as a mutable list with one row for each dimension. */
  public List<Row> identity() {
    return Lists.tabulate(numDims, Row::variable);
  }

  /**
   * Returns the constraints of {@code other} with rows substituted for its dimensions. The result
   * has the divs of this set, followed by any further divs that those constraints need.
   */
  private BasicSet importConstraints(BasicSet other, List<Row> dimensionImages) {
    BasicSet space = this;
    List<Row> images = new ArrayList<>(dimensionImages);
    BitSet used = other.usedVariables();
    for (Div quotient : other.divs) {
      Aff aff =
          used.get(images.size())
              ? space.floor(quotient.dividend.compose(images), quotient.divisor)
              : new Aff(space, Row.of(0));
      space = aff.set;
      images.add(aff.row);
    }
    return new BasicSet(
        numDims,
        space.divs,
        Lists.map(other.equalities, row -> row.compose(images)),
        Lists.map(other.inequalities, row -> row.compose(images)));
  }

  /** Returns {@code other}, which has the same dimensions, with this set's divs as its first. */
  BasicSet alignDivs(BasicSet other) {
    return other.divs.isEmpty()
        ? new BasicSet(numDims, divs, other.equalities, other.inequalities)
        : importConstraints(other, identity());
  }

  private BitSet usedVariables() {
    BitSet used = new BitSet();
    if (!divs.isEmpty()) {
      concat(equalities, inequalities).forEach(row -> noteUses(row, used));
    }
    for (int index = divs.size() - 1; index >= 0; index--) {
      if (used.get(numDims + index)) {
        noteUses(divs.get(index).dividend, used);
      }
    }
    return used;
  }

  private static void noteUses(Row row, BitSet used) {
    for (int variable = 0; variable < row.length(); variable++) {
      if (row.uses(variable)) {
        used.set(variable);
      }
    }
  }

  /** Returns true if the dimension occurs directly in the dividend of a div. */
  public boolean hasDivOf(int dimension) {
    return Lists.any(divs, each -> each.dividend.uses(dimension));
  }

  /** Returns the last chosen dimension that occurs in a constraint or a div, or -1. */
  int lastUsedDim(IntPredicate chosen) {
    List<Row> rows = concat(equalities, inequalities);
    for (int last = numDims - 1; last >= 0; last--) {
      int dimension = last;
      if (chosen.test(last) && (hasDivOf(last) || Lists.any(rows, row -> row.uses(dimension)))) {
        return last;
      }
    }
    return -1;
  }

  /** Returns the superset defined by those rows of {@link #asInequalities} that pass a test. */
  public BasicSet filter(Predicate<Row> kept) {
    Set<Row> seen = new HashSet<>();
    return withInequalities(Lists.filter(asInequalities(), row -> seen.add(row) && kept.test(row)));
  }

  /** Returns the set that rows over these variables define, with only the divs that they use. */
  BasicSet withInequalities(List<Row> rows) {
    return universe(numDims).alignDivs(new BasicSet(numDims, divs, List.of(), rows));
  }

  public BasicSet intersect(BasicSet other) {
    BasicSet aligned = alignDivs(other);
    return new BasicSet(
        numDims,
        aligned.divs,
        concat(equalities, aligned.equalities),
        concat(inequalities, aligned.inequalities));
  }

  /** Returns the preimage under an affine map, given as one row for each dimension. */
  public BasicSet preimage(List<Row> images) {
    return preimage(images, numDims);
  }

  /** Returns the preimage under an affine map from another number of dimensions. */
  public BasicSet preimage(List<Row> images, int sourceDimensions) {
    return universe(sourceDimensions).importConstraints(this, images);
  }

  /** Returns the difference as disjoint, non-empty sets. */
  public List<BasicSet> subtract(BasicSet other, WorkLimit limit) {
    if (intersect(other).isEmpty(limit)) {
      return isEmpty(limit) ? List.of() : List.of(this);
    }
    BasicSet aligned = alignDivs(other);
    BasicSet rest = new BasicSet(numDims, aligned.divs, equalities, inequalities);
    List<BasicSet> pieces = new ArrayList<>();
    for (Row row : aligned.asInequalities()) {
      if (!rest.implies(row, limit)) {
        pieces.add(rest.addComplement(row));
        rest = rest.addInequality(row);
      }
    }
    return pieces;
  }

  /** Returns all constraints as a mutable list of inequalities, two for each equality. */
  public List<Row> asInequalities() {
    return concat(concat(equalities, Lists.map(equalities, Row::negate)), inequalities);
  }

  /** Returns the two inequalities that define each div. */
  List<Row> divConstraints() {
    List<Row> rows = new ArrayList<>();
    for (int index = 0; index < divs.size(); index++) {
      Div quotient = divs.get(index);
      Row remainder =
          quotient.dividend.plus(Row.variable(numDims + index), quotient.divisor.negate());
      rows.add(remainder);
      rows.add(remainder.negate().plus(quotient.divisor).plus(-1));
    }
    return rows;
  }

  /** Returns true if the set has no integer point. The test is exact. */
  public boolean isEmpty(WorkLimit limit) {
    List<Row> rows = divs.isEmpty() ? inequalities : concat(inequalities, divConstraints());
    return switch (SmallOmegaTest.hasSolution(equalities, rows, limit)) {
      case YES -> false;
      case NO -> true;
      case UNKNOWN -> !new OmegaTest(limit).hasSolution(equalities, rows);
    };
  }

  /** Returns true if the row is at least 0 at every point of the set. */
  public boolean implies(Row row, WorkLimit limit) {
    for (int index = 0; index < inequalities.size(); index++) {
      if (inequalities.get(index).implies(row)) {
        limit.spend(1 + index);
        return true;
      }
    }
    return addComplement(row).isEmpty(limit);
  }

  /**
   * Returns true if one dimension alone can lower the row without end, from any point of the set.
   */
  private boolean leavesUnbounded(Row row) {
    for (int dimension = 0; dimension < Math.min(numDims, row.length()); dimension++) {
      if (row.uses(dimension) && !mayBound(dimension, row.coefficients().sign(dimension))) {
        return true;
      }
    }
    return false;
  }

  /** Returns false if nothing bounds a dimension from below, for side 1, or above, for -1. */
  private boolean mayBound(int dimension, int side) {
    for (Row row : inequalities) {
      if (row.coefficients().sign(dimension) == side) {
        return true;
      }
    }
    return hasDivOf(dimension) || Lists.any(equalities, row -> row.uses(dimension));
  }

  public boolean contains(List<BigInteger> point) {
    List<BigInteger> values = new ArrayList<>(point);
    for (Div div : divs) {
      values.add(Row.of(div.dividend.valueAt(values)).floorDiv(div.divisor).constant());
    }
    return asInequalities().stream().allMatch(row -> row.valueAt(values).signum() >= 0);
  }

  /**
   * Over-approximates the projection that leaves the chosen dimensions unconstrained. The result
   * has no divs. It is safe for deriving bounds, but not for a condition that must be exact.
   */
  public BasicSet projectOutRational(IntPredicate chosen, WorkLimit limit) {
    return Projections.projectOutRational(
        this, variable -> variable >= numDims || chosen.test(variable), limit);
  }

  /**
   * Projects out the chosen dimensions exactly, or returns null if that may need a union or new
   * divs. The dimensions remain, unconstrained.
   */
  public @Nullable BasicSet projectOutIfExact(IntPredicate chosen, WorkLimit limit) {
    BasicSet rest = Projections.eliminateWhereExact(this, chosen, limit);
    return rest.lastUsedDim(chosen) < 0 ? rest : null;
  }

  /** Returns a superset in which no div involves the dimension, so it has no gaps along it. */
  public BasicSet removeDivsOf(int dimension, WorkLimit limit) {
    return Projections.removeDivsOf(this, dimension, limit);
  }

  /** Returns the same set as inequalities, without parallel rows. It tests no emptiness. */
  public BasicSet normalize(WorkLimit limit) {
    List<Row> rows = FourierMotzkin.rowsOf(FourierMotzkin.tighten(asInequalities(), limit));
    return new BasicSet(numDims, divs, List.of(), rows);
  }

  /** Drops the constraints that {@code context} and the others imply, like isl's gist. */
  public BasicSet gist(BasicSet context, WorkLimit limit) {
    Map<Row, Row> tightest = FourierMotzkin.tighten(asInequalities(), limit);
    BasicSet known = alignDivs(context);
    if (tightest == null || intersect(context).isEmpty(limit)) {
      return universe(numDims).addInequality(Row.of(-1));
    }
    List<Row> kept = new ArrayList<>(tightest.values());
    for (Row row : tightest.values()) {
      kept.remove(row);
      BasicSet others =
          new BasicSet(numDims, known.divs, known.equalities, concat(kept, known.inequalities));
      limit.spend(others.inequalities.size());
      if (others.leavesUnbounded(row) || !others.implies(row, limit)) {
        kept.add(row);
      }
    }
    return universe(numDims).alignDivs(withEqualities(kept));
  }

  /** Drops redundant constraints, and turns opposite inequalities into equalities. */
  public BasicSet simplify(WorkLimit limit) {
    return gist(universe(numDims), limit);
  }

  private BasicSet withEqualities(List<Row> kept) {
    List<Row> zeros = new ArrayList<>();
    List<Row> unpaired = new ArrayList<>();
    for (Row row : kept) {
      if (!kept.contains(row.negate())) {
        unpaired.add(row);
      } else if (row.coefficient(row.length() - 1).signum() > 0) {
        zeros.add(row);
      }
    }
    return new BasicSet(numDims, divs, zeros, unpaired);
  }
}
