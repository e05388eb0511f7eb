package dev.stride.core.math.set;

import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** A union of basic sets, like {@code isl_set} and MLIR's {@code PresburgerSet}. */
public record PresburgerSet(List<BasicSet> disjuncts) {
  public static PresburgerSet of(BasicSet... parts) {
    return new PresburgerSet(List.of(parts));
  }

  private PresburgerSet map(UnaryOperator<BasicSet> change) {
    return new PresburgerSet(Lists.map(disjuncts, change));
  }

  private PresburgerSet flatMap(Function<BasicSet, List<BasicSet>> split) {
    return new PresburgerSet(Lists.flatMap(disjuncts, split));
  }

  public boolean contains(List<BigInteger> point) {
    return disjuncts.stream().anyMatch(part -> part.contains(point));
  }

  public boolean isEmpty(WorkLimit limit) {
    return Lists.all(disjuncts, part -> part.isEmpty(limit));
  }

  public PresburgerSet union(PresburgerSet other) {
    return new PresburgerSet(Lists.concat(disjuncts, other.disjuncts));
  }

  public PresburgerSet intersect(PresburgerSet other, WorkLimit limit) {
    return flatMap(
        part ->
            Lists.filter(
                Lists.map(other.disjuncts, part::intersect), both -> !both.isEmpty(limit)));
  }

  /** Intersects each disjunct with a basic set. Disjuncts that become empty are kept. */
  public PresburgerSet intersectEach(BasicSet condition) {
    return map(part -> part.intersect(condition));
  }

  public PresburgerSet subtract(PresburgerSet other, WorkLimit limit) {
    PresburgerSet rest = this;
    for (BasicSet removed : other.disjuncts) {
      rest = rest.flatMap(part -> part.subtract(removed, limit));
    }
    return rest;
  }

  /** Applies {@link BasicSet#preimage(List)} to each disjunct. */
  public PresburgerSet preimage(List<Row> images) {
    return map(part -> part.preimage(images));
  }

  /** Applies {@link BasicSet#preimage(List, int)} to each disjunct. */
  public PresburgerSet preimage(List<Row> images, int sourceDimensions) {
    return map(part -> part.preimage(images, sourceDimensions));
  }

  /** Projects out one dimension exactly. The dimension remains, unconstrained. */
  public PresburgerSet eliminate(int dimension, WorkLimit limit) {
    return flatMap(part -> Projections.eliminate(part, dimension, limit));
  }

  /** Acts as {@link BasicSet#projectOutRational}, but keeps the divs of the other dimensions. */
  public PresburgerSet projectOutApprox(IntPredicate chosen, WorkLimit limit) {
    return map(part -> Projections.projectOutApprox(part, chosen, limit));
  }

  /** Projects out the chosen dimensions exactly. They remain, unconstrained. */
  public PresburgerSet projectOut(IntPredicate chosen, WorkLimit limit) {
    return flatMap(part -> Projections.projectOut(part, chosen, limit));
  }

  /** Returns the constraints that all of one or more disjuncts satisfy within a context. */
  public BasicSet simpleHull(BasicSet context, WorkLimit limit) {
    BasicSet all = disjuncts.stream().reduce(BasicSet::intersect).orElseThrow();
    List<BasicSet> aligned = Lists.map(disjuncts, all::alignDivs);
    BiPredicate<BasicSet, Row> satisfies =
        (part, row) ->
            part.inequalities().contains(row) || part.intersect(context).implies(row, limit);
    return all.filter(row -> Lists.all(aligned, part -> satisfies.test(part, row)));
  }

  /** Returns the same set with its disjuncts simplified, and merged where that is possible. */
  public PresburgerSet coalesce(WorkLimit limit) {
    return new PresburgerSet(Coalescing.of(disjuncts, limit));
  }
}
