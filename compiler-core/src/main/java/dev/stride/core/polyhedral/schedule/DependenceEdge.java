package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Space;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** An edge of the dependence graph: one polyhedron of instance pairs that must stay in order. */
final class DependenceEdge {
  /** Stands for any distance below {@link #FARTHEST_BACK}. */
  static final int UNBOUNDED = -1_000_000;

  private static final int FARTHEST_BACK = -16;

  final ScheduledStmt source;
  final ScheduledStmt target;
  final ScopDependence conflict;
  final BasicSet pairs;
  private final Space space;
  private final Map<Row, Integer> distances = new HashMap<>();
  private final Map<ScopLoop, Optional<DependenceEdge>> narrowed = new HashMap<>();

  DependenceEdge(
      ScheduledStmt source,
      ScheduledStmt target,
      ScopDependence conflict,
      BasicSet pairs,
      Space space) {
    this.source = source;
    this.target = target;
    this.conflict = conflict;
    this.pairs = pairs;
    this.space = space;
  }

  /** Returns the target's value minus the source's, for one row over the counters of each. */
  Row distance(Row ofSource, Row ofTarget) {
    return placed(ofTarget, space.depth() / 2).minus(placed(ofSource, 0));
  }

  private Row placed(Row form, int firstLevel) {
    Row row = Row.of(form.constant());
    for (int level = 0; level < form.length(); level++) {
      row = row.plus(Row.variable(space.counter(firstLevel + level)), form.coefficient(level));
    }
    return row;
  }

  /** Returns the dependence distance in a loop around both statements. */
  Row distance(ScopLoop loop) {
    Row counter = Row.variable(source.levelOf(loop));
    return distance(counter, counter);
  }

  /** Returns the minimum of a distance over all pairs, capped at 1. The result is cached. */
  int least(Row distance) {
    return distances.computeIfAbsent(distance, this::search);
  }

  private int search(Row distance) {
    for (Row zero : pairs.equalities()) {
      Row value =
          distance.minus(zero).isConstant()
              ? distance.minus(zero)
              : distance.plus(zero, BigInteger.ONE);
      if (value.isConstant()) {
        BigInteger known = value.constant().min(BigInteger.ONE);
        return known.compareTo(BigInteger.valueOf(FARTHEST_BACK)) < 0
            ? UNBOUNDED
            : known.intValue();
      }
    }
    if (isAtLeast(distance, 1)) {
      return 1;
    }
    int least = 0;
    while (!isAtLeast(distance, least)) {
      if (least == 0 && !isAtLeast(distance, FARTHEST_BACK)) {
        return UNBOUNDED;
      }
      least--;
    }
    return least;
  }

  private boolean isAtLeast(Row distance, int bound) {
    Row room = distance.plus(-bound);
    return pairs.inequalities().contains(room) || pairs.implies(room, space.steps());
  }

  /** Returns true if no target is in an earlier iteration than its source. */
  boolean goesForward(ScopLoop loop) {
    return least(distance(loop)) >= 0;
  }

  /** Returns true if some target is in another iteration than its source. */
  boolean crosses(ScopLoop loop) {
    Row distance = distance(loop);
    return least(distance) != 0 || least(distance.negate()) != 0;
  }

  /** Returns the pairs that the loop does not carry, if there are any. */
  Optional<DependenceEdge> within(ScopLoop loop) {
    return narrowed.computeIfAbsent(loop, this::narrow);
  }

  private Optional<DependenceEdge> narrow(ScopLoop loop) {
    if (!crosses(loop)) {
      return Optional.of(this);
    }
    BasicSet rest = pairs.whereZero(distance(loop));
    return (least(distance(loop)) > 0 || rest.isEmpty(space.steps()))
        ? Optional.empty()
        : Optional.of(new DependenceEdge(source, target, conflict, rest, space));
  }

  /** Returns true for a read after a write. */
  boolean isFlow() {
    return conflict.hazard() == ScopDependence.Hazard.RAW;
  }
}
