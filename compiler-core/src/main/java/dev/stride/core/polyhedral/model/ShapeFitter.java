package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fits an inferred {@link ArrayShape} to the domains of its accesses. */
public final class ShapeFitter {
  private static final int MAX_SHIFTS = 8;

  /** A smaller constant is taken for the length of a row only where that can be proved. */
  private static final BigInteger MIN_ASSUMED_ROW = BigInteger.valueOf(32);

  /** A stride of more rows than this is more likely one row, with a parameter's block in it. */
  private static final BigInteger MAX_USUAL_STEP = BigInteger.valueOf(8);

  private final Space space;
  private final Function<Origin, IterationDomain> domains;
  private final InvalidContext invalid;

  public ShapeFitter(
      Space space, Function<Origin, IterationDomain> domains, InvalidContext invalid) {
    this.space = space;
    this.domains = domains;
    this.invalid = invalid;
  }

  /** Adds dimensions of constant size, and moves each subscript into its dimension if it can. */
  public ArrayShape fit(ArrayShape inferred) {
    ArrayShape shape = inferred;
    for (int dimension = shape.sizes().size(); dimension > 0; dimension--) {
      shape = aligned(shape, dimension);
    }
    for (ArrayShape finer = withConstantRows(shape);
        finer != null;
        finer = withConstantRows(shape)) {
      shape = finer;
    }
    return shape;
  }

  /** Assumes that all inner subscripts are in bounds, which only dependences rely on. */
  public void assumeInBounds(ArrayShape shape) {
    for (ArrayShape.Footprint footprint : shape.footprints()) {
      for (int dimension = 1; dimension <= shape.sizes().size(); dimension++) {
        invalid.exclude(
            Assumption.Kind.IN_BOUNDS, footprint.origin(), outside(shape, footprint, dimension));
      }
    }
  }

  private PresburgerSet domainOf(ArrayShape.Footprint footprint) {
    return domains.apply(footprint.origin()).points();
  }

  private PresburgerSet outside(ArrayShape shape, ArrayShape.Footprint footprint, int dimension) {
    return space.where(domainOf(footprint), shape.isWithin(footprint, dimension).not());
  }

  private ArrayShape aligned(ArrayShape shape, int dimension) {
    Polynomial size = shape.sizes().get(dimension - 1);
    return new ArrayShape(
        shape.unit(),
        shape.sizes(),
        Lists.map(shape.footprints(), each -> aligned(each, dimension, size)));
  }

  /** Moves a column that always lies before or after its row into the neighbouring row. */
  private ArrayShape.Footprint aligned(
      ArrayShape.Footprint footprint, int dimension, Polynomial size) {
    PresburgerSet domain =
        space.where(domainOf(footprint), Constraint.atLeast(size, Polynomial.of(1)));
    List<Subscript> subscripts = new ArrayList<>(footprint.subscripts());
    for (int shifts = 0; shifts < MAX_SHIFTS && !domain.isEmpty(space.steps()); shifts++) {
      Polynomial column = subscripts.get(dimension).first();
      boolean isBefore = isNever(domain, Constraint.atLeast(column, Polynomial.of(0)));
      if (!isBefore && !isNever(domain, Constraint.atLeast(size.plus(-1), column))) {
        break;
      }
      subscripts.set(dimension, subscripts.get(dimension).moved(isBefore ? size : size.negate()));
      subscripts.set(
          dimension - 1, subscripts.get(dimension - 1).moved(Polynomial.of(isBefore ? -1 : 1)));
    }
    return new ArrayShape.Footprint(footprint.origin(), subscripts);
  }

  private boolean isNever(PresburgerSet domain, Constraint constraint) {
    return space.where(domain, constraint).isEmpty(space.steps());
  }

  private @Nullable ArrayShape withConstantRows(ArrayShape shape) {
    List<BigInteger> strides =
        shape.varyingTerms().map(Polynomial::content).distinct().sorted().toList();
    // If no counter has a small stride, the smallest may be a row too, as in 1001 * i + 1000 * j.
    boolean allAreLong = strides.size() > 1 && strides.get(0).compareTo(MIN_ASSUMED_ROW) >= 0;
    for (BigInteger stride : strides.stream().skip(allAreLong ? 0 : 1).toList()) {
      for (BigInteger row : rowsFor(stride, shape)) {
        ArrayShape finer = aligned(shape.split(Polynomial.of(row)), 1);
        if (isPlausible(finer, row)) {
          return finer;
        }
      }
    }
    return null;
  }

  /** A stride is one row, or several if a parameter chooses the first in smaller steps. */
  private static List<BigInteger> rowsFor(BigInteger stride, ArrayShape shape) {
    BigInteger common =
        shape
            .invariantTerms()
            .map(Polynomial::content)
            .filter(step -> step.compareTo(MIN_ASSUMED_ROW) >= 0)
            .reduce(stride, BigInteger::gcd);
    if (common.equals(stride) || common.compareTo(MIN_ASSUMED_ROW) < 0) {
      return List.of(stride);
    }
    return stride.divide(common).compareTo(MAX_USUAL_STEP) <= 0
        ? List.of(common, stride)
        : List.of(stride, common);
  }

  /** Returns true if the new rows are proved, or are long and let each loop run a few times. */
  private boolean isPlausible(ArrayShape shape, BigInteger stride) {
    List<BasicSet> broken =
        shape.footprints().stream()
            .flatMap(each -> invalid.parametersOf(outside(shape, each, 1)).stream())
            .distinct()
            .toList();
    return broken.isEmpty()
        || (stride.compareTo(MIN_ASSUMED_ROW) >= 0
            && shape.footprints().stream()
                .map(each -> domains.apply(each.origin()).after(2, space))
                .allMatch(later -> later.disjuncts().isEmpty() || invalid.canAvoid(later, broken)));
  }
}
