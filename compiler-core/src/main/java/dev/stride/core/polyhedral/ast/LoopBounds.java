package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values through which one generated loop counts, from the projections of the domains of
 * its statements.
 *
 * <p>New code may not take asymptotically more steps than the original. So each iteration must lie
 * near one that runs a statement, or stand for an iteration of the original code. Where the bounds
 * alone do not ensure that, the loop skips the gaps between its segments.
 *
 * <pre>
 * domain: 0 &lt;= j &lt; m and (i == 0 or i == n - 1)
 * loops:  for (j = 0; j &lt; m; j++) for (i in [0, 0], [n - 1, n - 1]) ...
 * </pre>
 */
final class LoopBounds {
  /** Up to this many empty iterations next to those with work cost less than skipping them. */
  private static final BigInteger SLACK = BigInteger.valueOf(4);

  /** Limits the test for gaps, which is cubic in the projections. Skipping is right without it. */
  private static final int MAX_COMPARED = 8;

  private final Space space;
  private final WorkLimit steps;
  private final int counter;
  private final boolean isDense;
  private final List<BasicSet> parts;

  /** For each part, a superset of its projection that is an interval along the counter. */
  private final List<BasicSet> shadows;

  /** The shadows that are exact projections, or as good as that. */
  private final List<BasicSet> exact = new ArrayList<>();

  private final BasicSet range;
  private final BasicSet guard;
  private final BasicSet known;
  private final List<BasicSet> lowers;
  private final List<BasicSet> uppers;

  /** Each part must have a point in {@code outer}, which is what the enclosing loops ensure. */
  LoopBounds(Space space, int depth, List<BasicSet> parts, BasicSet outer, boolean isDense) {
    this.isDense = isDense;
    this.space = space;
    this.steps = space.steps();
    this.counter = space.counter(depth);
    this.parts = parts;
    this.shadows = parts.stream().map(this::castShadow).distinct().toList();
    BasicSet hull = new PresburgerSet(shadows).simpleHull(outer, steps);
    this.range = hull.filter(row -> sideOf(row) != 0).gist(outer, steps);
    this.guard = rowsOn(hull, 0).gist(outer.intersect(range), steps);
    this.known = outer.intersect(guard).intersect(range);
    this.lowers = ownBounds(1);
    this.uppers = ownBounds(-1);
  }

  private boolean isInner(int dimension) {
    return dimension > counter;
  }

  /** Returns 1 for a lower bound, -1 for an upper one, and 0 for a row without the counter. */
  private int sideOf(Row row) {
    return row.coefficient(counter).signum();
  }

  private BasicSet rowsOn(BasicSet set, int side) {
    return set.filter(row -> sideOf(row) == side);
  }

  private BasicSet castShadow(BasicSet part) {
    BasicSet projection = part.projectOutIfExact(this::isInner, steps);
    if (projection != null && !projection.hasDivOf(counter)) {
      exact.add(projection);
      return projection;
    }
    BasicSet shadow =
        PresburgerSet.of(part).projectOutApprox(this::isInner, steps).disjuncts().get(0);
    shadow = shadow.removeDivsOf(counter, steps);
    if (isDense) {
      exact.add(shadow);
    }
    return shadow;
  }

  /** Returns each shadow's bounds on one side beyond the common range, if all have some. */
  private List<BasicSet> ownBounds(int side) {
    if (shadows.size() == 1) {
      return List.of();
    }
    List<BasicSet> own =
        shadows.stream().map(each -> rowsOn(each, side).gist(known, steps)).distinct().toList();
    return Lists.any(own, each -> space.bounds(each, counter, side).isEmpty()) ? List.of() : own;
  }

  /** Returns the condition on the outer counters under which the loop runs. */
  BasicSet guard() {
    return guard;
  }

  /** Returns what holds in each iteration. */
  BasicSet known() {
    return known;
  }

  /** Returns the lower bound, or null if there is none. */
  @Nullable Polynomial first() {
    return bound(lowers, 1);
  }

  /** Returns the upper bound, or null if there is none. */
  @Nullable Polynomial last() {
    return bound(uppers, -1);
  }

  /** If each shadow has a tighter bound than the common range, the widest of those counts too. */
  private @Nullable Polynomial bound(List<BasicSet> own, int side) {
    List<Polynomial> bounds = new ArrayList<>(space.bounds(range, counter, side));
    if (!own.isEmpty()) {
      bounds.add(QuasiAffine.minMax(side < 0, Lists.map(own, each -> tightest(each, side))));
    }
    return bounds.isEmpty() ? null : QuasiAffine.minMax(side > 0, bounds);
  }

  private Polynomial tightest(BasicSet set, int side) {
    return QuasiAffine.minMax(side > 0, space.bounds(set, counter, side));
  }

  /**
   * Returns the segments of a bounded loop, or none if it can afford to count through its range.
   */
  List<Ast.Segment> segments(Schedule.Band band) {
    if (shadows.size() == 1 && !exact.isEmpty()) {
      return List.of();
    }
    PresburgerSet wasted = without(visited(), exact.stream());
    if (!wasted.disjuncts().isEmpty()) {
      wasted = without(wasted, originalIterations(band));
    }
    if (wasted.disjuncts().isEmpty()) {
      return List.of();
    }
    List<BasicSet> intervals = intervalsWithWork();
    return without(wasted, intervals.stream()).disjuncts().isEmpty()
        ? List.of()
        : segmentsOf(intervals);
  }

  /** Returns the points between the bounds, or more if the bounds have many cases. */
  private PresburgerSet visited() {
    PresburgerSet points = PresburgerSet.of(known);
    for (List<BasicSet> own : List.of(lowers, uppers)) {
      if (!own.isEmpty() && own.size() <= MAX_COMPARED) {
        points = points.intersect(new PresburgerSet(own), steps);
      }
    }
    return points;
  }

  /** Removes the points that are in or near one of the sets. */
  private PresburgerSet without(PresburgerSet points, Stream<BasicSet> sets) {
    PresburgerSet rest = points;
    for (BasicSet set : sets.distinct().toList()) {
      if (rest.disjuncts().size() > MAX_COMPARED * MAX_COMPARED) {
        break;
      }
      rest = rest.subtract(PresburgerSet.of(set.hasDivOf(counter) ? set : widened(set)), steps);
    }
    return rest;
  }

  private BasicSet widened(BasicSet set) {
    List<Row> rows =
        Lists.map(
            set.asInequalities(), row -> row.plus(row.coefficient(counter).abs().multiply(SLACK)));
    return new BasicSet(set.numDims(), set.divs(), List.of(), rows);
  }

  /** Returns sets for each of whose points the original code has an iteration of its own. */
  private Stream<BasicSet> originalIterations(Schedule.Band band) {
    return band.leaves()
        .flatMap(leaf -> leaf.iterations().disjuncts().stream())
        .distinct()
        .map(part -> part.projectOutIfExact(this::isInner, steps))
        .filter(Objects::nonNull);
  }

  /**
   * Returns the exact projections as intervals. One with a stride keeps its gaps, which have a
   * constant length, but holds only where it has a point at all.
   */
  private List<BasicSet> intervalsWithWork() {
    List<BasicSet> intervals = new ArrayList<>();
    PresburgerSet projections =
        isDense
            ? new PresburgerSet(shadows)
            : new PresburgerSet(parts).projectOut(this::isInner, steps);
    for (BasicSet part : projections.intersectEach(known).disjuncts()) {
      PresburgerSet interval = PresburgerSet.of(part.removeDivsOf(counter, steps));
      if (part.hasDivOf(counter)) {
        PresburgerSet hasPoint = PresburgerSet.of(part).eliminate(counter, steps).coalesce(steps);
        interval = interval.intersect(hasPoint, steps);
      }
      intervals.addAll(interval.disjuncts());
    }
    return new PresburgerSet(intervals).coalesce(steps).disjuncts();
  }

  /** Makes one segment of all intervals with the same ends. */
  private List<Ast.Segment> segmentsOf(List<BasicSet> intervals) {
    Map<List<Polynomial>, Constraint> conditions = new LinkedHashMap<>();
    for (BasicSet interval : intervals) {
      BasicSet own = interval.gist(known, steps);
      conditions.merge(
          List.of(endOf(own, 1), endOf(own, -1)), space.constraint(rowsOn(own, 0)), Constraint::or);
    }
    return conditions.entrySet().stream()
        .map(each -> new Ast.Segment(each.getValue(), each.getKey().get(0), each.getKey().get(1)))
        .toList();
  }

  private Polynomial endOf(BasicSet interval, int side) {
    return space.bounds(interval, counter, side).isEmpty()
        ? Objects.requireNonNull(side > 0 ? first() : last())
        : tightest(interval, side);
  }
}
