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
  /** Stands for any distance below {@link #MIN_DISTANCE}. */
  static final int UNBOUNDED = -1_000_000;

  private static final int MIN_DISTANCE = -16;

  final ScheduledStmt source;
  final ScheduledStmt target;
  final ScopDependence dependence;
  final BasicSet pairs;
  private final Space space;
  private final Map<Row, Integer> distances = new HashMap<>();
  private final Map<ScopLoop, Optional<DependenceEdge>> narrowed = new HashMap<>();

  DependenceEdge(
      ScheduledStmt source,
      ScheduledStmt target,
      ScopDependence dependence,
      BasicSet pairs,
      Space space) {
    this.source = source;
    this.target = target;
    this.dependence = dependence;
    this.pairs = pairs;
    this.space = space;
  }

  /** Returns the target's value minus the source's, for one row over the counters of each. */
  Row distance(Row ofSource, Row ofTarget) {
    return placed(ofTarget, space.depth() / 2).minus(placed(ofSource, 0));
  }

  private Row placed(Row row, int firstLevel) {
    Row placed = Row.of(row.constant());
    for (int level = 0; level < row.length(); level++) {
      placed = placed.plus(Row.variable(space.counter(firstLevel + level)), row.coefficient(level));
    }
    return placed;
  }

  /** Returns the dependence distance in a loop around both statements. */
  Row distance(ScopLoop loop) {
    Row counter = Row.variable(source.levelOf(loop));
    return distance(counter, counter);
  }

  Row distance(Hyperplane plane) {
    return distance(plane.of(source), plane.of(target));
  }

  /** Returns the counter of a level in the source or the target. */
  Row counter(boolean ofTarget, int level) {
    return placed(Row.variable(level), ofTarget ? space.depth() / 2 : 0);
  }

  Space space() {
    return space;
  }

  /** Returns the minimum of a distance over all pairs, capped at 1. The result is cached. */
  int minDistance(Row distance) {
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
        return known.compareTo(BigInteger.valueOf(MIN_DISTANCE)) < 0 ? UNBOUNDED : known.intValue();
      }
    }
    if (isAtLeast(distance, 1)) {
      return 1;
    }
    int minDistance = 0;
    while (!isAtLeast(distance, minDistance)) {
      if (minDistance == 0 && !isAtLeast(distance, MIN_DISTANCE)) {
        return UNBOUNDED;
      }
      minDistance--;
    }
    return minDistance;
  }

  private boolean isAtLeast(Row distance, int bound) {
    Row room = distance.plus(-bound);
    return pairs.inequalities().contains(room) || pairs.implies(room, space.steps());
  }

  /** Returns true if no target is in an earlier iteration than its source. */
  boolean isNonNegative(ScopLoop loop) {
    return minDistance(distance(loop)) >= 0;
  }

  /** Returns true if some target is in another iteration than its source. */
  boolean mayCarry(ScopLoop loop) {
    return mayCarry(distance(loop));
  }

  boolean mayCarry(Row distance) {
    return minDistance(distance) != 0 || minDistance(distance.negate()) != 0;
  }

  /** Returns the pairs that the loop does not carry, if there are any. */
  Optional<DependenceEdge> within(ScopLoop loop) {
    return narrowed.computeIfAbsent(loop, this::narrow);
  }

  private Optional<DependenceEdge> narrow(ScopLoop loop) {
    if (!mayCarry(loop)) {
      return Optional.of(this);
    }
    BasicSet rest = pairs.addEquality(distance(loop));
    return (minDistance(distance(loop)) > 0 || rest.isEmpty(space.steps()))
        ? Optional.empty()
        : Optional.of(new DependenceEdge(source, target, dependence, rest, space));
  }

  /** Returns true for a read after a write. */
  boolean isFlow() {
    return dependence.kind() == ScopDependence.Kind.RAW;
  }
}
