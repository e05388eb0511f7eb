package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fits an inferred {@link ArrayShape} to the domains of its accesses, and finds their extent. */
public final class ShapeFitter {
  private static final int MAX_SHIFTS = 8;

  /** A smaller constant is taken for the length of a row only where that can be proved. */
  private static final BigInteger MIN_ASSUMED_ROW = BigInteger.valueOf(32);

  /** The byte offsets from {@code start} up to but not including {@code end}. */
  public record Extent(Polynomial start, Polynomial end) {}

  private final Space space;
  private final Function<Origin, IterationDomain> domains;
  private final InvalidContext invalid;

  public ShapeFitter(
      Space space, Function<Origin, IterationDomain> domains, InvalidContext invalid) {
    this.space = space;
    this.domains = domains;
    this.invalid = invalid;
  }

  /** Adds dimensions of constant size, and assumes that all inner subscripts are in bounds. */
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
    for (ArrayShape.Footprint footprint : shape.footprints()) {
      for (int dimension = 1; dimension <= shape.sizes().size(); dimension++) {
        invalid.exclude(
            InvalidContext.Cause.IN_BOUNDS,
            footprint.origin(),
            outside(shape, footprint, dimension));
      }
    }
    return shape;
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
        shape.footprints().stream().map(each -> aligned(each, dimension, size)).toList());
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
    for (BigInteger stride : strides.stream().skip(1).toList()) {
      ArrayShape finer = aligned(shape.split(Polynomial.of(stride)), 1);
      if (isPlausible(finer, stride)) {
        return finer;
      }
    }
    return null;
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

  /** Returns the bytes that the accesses may cover, or null if none of them ever runs. */
  public @Nullable Extent extentOf(ArrayShape shape) {
    List<Polynomial> starts = new ArrayList<>();
    List<Polynomial> ends = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (ArrayShape.Footprint footprint : shape.footprints()) {
      Subscript outermost = footprint.subscripts().get(0);
      if (seen.add(List.of(domainOf(footprint), outermost))) {
        for (BasicSet part : domainOf(footprint).disjuncts()) {
          addBounds(part, outermost.first(), 1, starts);
          addBounds(part, outermost.last(), -1, ends);
        }
      }
    }
    return (starts.isEmpty() || ends.isEmpty())
        ? null
        : new Extent(
            QuasiAffine.minMax(false, starts).times(shape.rowBytes()),
            QuasiAffine.minMax(true, ends).plus(1).times(shape.rowBytes()));
  }

  /** Adds a polynomial's lower bounds on a domain if the side is 1, or its upper ones for -1. */
  private void addBounds(BasicSet domain, Polynomial number, int side, List<Polynomial> bounds) {
    if (!QuasiAffine.varies(number)) {
      bounds.add(number);
      return;
    }
    for (BasicSet.Aff piece : space.pieces(domain, number)) {
      BasicSet values =
          piece
              .set()
              .addEquality(piece.row().minus(Row.variable(space.spare())))
              .projectOutRational(space::isCounter, space.steps());
      if (!values.isEmpty(space.steps())) {
        List<Polynomial> own = space.bounds(values.simplify(space.steps()), space.spare(), side);
        bounds.add(QuasiAffine.minMax(side > 0, own));
      }
    }
  }
}
