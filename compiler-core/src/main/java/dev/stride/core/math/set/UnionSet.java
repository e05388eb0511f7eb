package dev.stride.core.math.set;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The points of any of some basic sets with the same dimensions. */
public record UnionSet(List<BasicSet> parts) {
  public static UnionSet of(BasicSet... parts) {
    return new UnionSet(List.of(parts));
  }

  private UnionSet map(UnaryOperator<BasicSet> change) {
    return new UnionSet(parts.stream().map(change).toList());
  }

  public boolean contains(List<BigInteger> point) {
    return parts.stream().anyMatch(part -> part.contains(point));
  }

  public boolean isEmpty(Steps steps) {
    return parts.stream().allMatch(part -> part.isEmpty(steps));
  }

  public UnionSet unite(UnionSet other) {
    return new UnionSet(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  public UnionSet intersect(UnionSet other, Steps steps) {
    return new UnionSet(
        parts.stream()
            .flatMap(part -> other.parts.stream().map(part::intersect))
            .filter(part -> !part.isEmpty(steps))
            .toList());
  }

  /** Parts that become empty stay. */
  public UnionSet where(BasicSet condition) {
    return map(part -> part.intersect(condition));
  }

  public UnionSet subtract(UnionSet other, Steps steps) {
    List<BasicSet> rest = parts;
    for (BasicSet removed : other.parts) {
      rest = rest.stream().flatMap(part -> part.subtract(removed, steps).stream()).toList();
    }
    return new UnionSet(rest);
  }

  /** As {@link BasicSet#preimage}. */
  public UnionSet preimage(List<Row> images) {
    return map(part -> part.preimage(images));
  }

  /** As {@link BasicSet#preimage(List, int)}. */
  public UnionSet preimage(List<Row> images, int sourceDimensions) {
    return map(part -> part.preimage(images, sourceDimensions));
  }

  /** Exactly the points that some value of a dimension brings into the set. It is then free. */
  public UnionSet eliminate(int dimension, Steps steps) {
    return new UnionSet(
        parts.stream()
            .flatMap(part -> Projections.eliminate(part, dimension, steps).stream())
            .toList());
  }

  /**
   * As {@link BasicSet#projectOut}, but it keeps what it says of quotients of the other dimensions.
   */
  public UnionSet shadow(IntPredicate chosen, Steps steps) {
    return map(part -> Projections.shadow(part, chosen, steps));
  }

  /** Exactly the points that some values of the chosen dimensions bring into the set. */
  public UnionSet project(IntPredicate chosen, Steps steps) {
    return new UnionSet(
        parts.stream().flatMap(part -> Projections.project(part, chosen, steps).stream()).toList());
  }

  /**
   * The constraints of any part that hold in all of them, within a known set. There must be a part.
   */
  public BasicSet simpleHull(BasicSet known, Steps steps) {
    BasicSet all = parts.stream().reduce(BasicSet::intersect).orElseThrow();
    List<BasicSet> aligned = parts.stream().map(all::after).toList();
    return all.filter(
        row ->
            aligned.stream()
                .allMatch(
                    part ->
                        part.inequalities().contains(row)
                            || part.intersect(known).implies(row, steps)));
  }

  /** The same points in simplified parts, of which no two make one basic set. */
  public UnionSet coalesced(Steps steps) {
    return new UnionSet(Coalescing.of(parts, steps));
  }
}
