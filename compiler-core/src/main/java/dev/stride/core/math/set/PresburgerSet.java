package dev.stride.core.math.set;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The points of any of some basic sets with the same dimensions. */
public record PresburgerSet(List<BasicSet> parts) {
  public static PresburgerSet of(BasicSet... parts) {
    return new PresburgerSet(List.of(parts));
  }

  private PresburgerSet map(UnaryOperator<BasicSet> change) {
    return new PresburgerSet(parts.stream().map(change).toList());
  }

  public boolean contains(List<BigInteger> point) {
    return parts.stream().anyMatch(part -> part.contains(point));
  }

  public boolean isEmpty(WorkLimit steps) {
    return parts.stream().allMatch(part -> part.isEmpty(steps));
  }

  public PresburgerSet unite(PresburgerSet other) {
    return new PresburgerSet(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  public PresburgerSet intersect(PresburgerSet other, WorkLimit steps) {
    return new PresburgerSet(
        parts.stream()
            .flatMap(part -> other.parts.stream().map(part::intersect))
            .filter(part -> !part.isEmpty(steps))
            .toList());
  }

  /** Parts that become empty stay. */
  public PresburgerSet where(BasicSet condition) {
    return map(part -> part.intersect(condition));
  }

  public PresburgerSet subtract(PresburgerSet other, WorkLimit steps) {
    List<BasicSet> rest = parts;
    for (BasicSet removed : other.parts) {
      rest = rest.stream().flatMap(part -> part.subtract(removed, steps).stream()).toList();
    }
    return new PresburgerSet(rest);
  }

  /** As {@link BasicSet#preimage}. */
  public PresburgerSet preimage(List<Row> images) {
    return map(part -> part.preimage(images));
  }

  /** As {@link BasicSet#preimage(List, int)}. */
  public PresburgerSet preimage(List<Row> images, int sourceDimensions) {
    return map(part -> part.preimage(images, sourceDimensions));
  }

  /** Exactly the points that some value of a dimension brings into the set. It is then free. */
  public PresburgerSet eliminate(int dimension, WorkLimit steps) {
    return new PresburgerSet(
        parts.stream()
            .flatMap(part -> Projections.eliminate(part, dimension, steps).stream())
            .toList());
  }

  /**
   * As {@link BasicSet#projectOut}, but it keeps what it says of quotients of the other dimensions.
   */
  public PresburgerSet shadow(IntPredicate chosen, WorkLimit steps) {
    return map(part -> Projections.shadow(part, chosen, steps));
  }

  /** Exactly the points that some values of the chosen dimensions bring into the set. */
  public PresburgerSet project(IntPredicate chosen, WorkLimit steps) {
    return new PresburgerSet(
        parts.stream().flatMap(part -> Projections.project(part, chosen, steps).stream()).toList());
  }

  /**
   * The constraints of any part that hold in all of them, within a known set. There must be a part.
   */
  public BasicSet simpleHull(BasicSet known, WorkLimit steps) {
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
  public PresburgerSet coalesced(WorkLimit steps) {
    return new PresburgerSet(Coalescing.of(parts, steps));
  }
}
