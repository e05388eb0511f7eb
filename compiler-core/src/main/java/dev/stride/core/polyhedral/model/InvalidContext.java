package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Interval;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects the parameter values for which the model would be wrong, like the invalid context of a
 * Polly SCoP. It keeps the cause of each part, so that a remark can name it.
 */
public final class InvalidContext {

  /** A superset of the parameter values that break one assumption, and where that is made. */
  public record Violation(Assumption.Kind kind, Origin culprit, BasicSet parameters) {}

  /** Counter and parameter values that are assumed not to occur. */
  public record Exclusion(Assumption.Kind kind, Origin culprit, PresburgerSet points) {}

  private final List<Exclusion> exclusions = new ArrayList<>();
  private final Space space;
  private final Map<BasicSet, Violation> violations = new LinkedHashMap<>();
  private final List<Interval> ranges;

  public InvalidContext(Space space, PolynomialBounds valueBounds) {
    this.space = space;
    this.ranges = Lists.map(space.parameters(), valueBounds::of);
  }

  /** Returns the ranges that their types give to the parameters that a set mentions. */
  private BasicSet rangesFor(BasicSet set) {
    List<Row> rows = set.asInequalities();
    set.divs().forEach(quotient -> rows.add(quotient.dividend()));
    BasicSet known = space.everything();
    for (int index = 0; index < ranges.size(); index++) {
      int dimension = index;
      if (Lists.any(rows, row -> row.coefficient(dimension).signum() != 0)) {
        Row own = Row.variable(index);
        known = known.addInequality(own.plus(ranges.get(index).min().negate()));
        known = known.addInequality(own.negate().plus(ranges.get(index).max()));
      }
    }
    return known;
  }

  /** Returns a superset of the parameter values for which a set has a point. */
  public List<BasicSet> parametersOf(PresburgerSet points) {
    return points.projectOutApprox(space::isCounter, space.steps()).disjuncts().stream()
        .filter(part -> !part.intersect(rangesFor(part)).isEmpty(space.steps()))
        .map(part -> part.gist(rangesFor(part), space.steps()))
        .toList();
  }

  /** Assumes that a set is empty, by recording the parameter values for which it is not. */
  public void exclude(Assumption.Kind kind, Origin culprit, PresburgerSet points) {
    if (!points.disjuncts().isEmpty()) {
      exclusions.add(new Exclusion(kind, culprit, points));
    }
    for (BasicSet part : parametersOf(points)) {
      violations.putIfAbsent(part, new Violation(kind, culprit, part));
    }
  }

  /** Returns the violations, without those that another one covers. */
  public List<Violation> violations() {
    List<Violation> kept = new ArrayList<>();
    for (Violation violation : violations.values()) {
      if (!Lists.any(kept, other -> covers(other, violation))) {
        kept.removeIf(other -> covers(violation, other));
        kept.add(violation);
      }
    }
    return kept;
  }

  private boolean covers(Violation outer, Violation inner) {
    BasicSet both =
        inner.parameters.intersect(rangesFor(inner.parameters.intersect(outer.parameters)));
    return both.subtract(outer.parameters, space.steps()).isEmpty();
  }

  /** Returns true if a set has a point outside the avoided sets whose parameters are in range. */
  public boolean canAvoid(PresburgerSet set, List<BasicSet> avoided) {
    return Lists.any(set.disjuncts(), part -> canAvoid(part, avoided));
  }

  private boolean canAvoid(BasicSet set, List<BasicSet> avoided) {
    if (avoided.isEmpty()) {
      return !set.intersect(rangesFor(set)).isEmpty(space.steps());
    }
    return canAvoid(
        new PresburgerSet(set.subtract(avoided.get(0), space.steps())),
        avoided.subList(1, avoided.size()));
  }

  public List<Exclusion> exclusions() {
    return exclusions;
  }
}
