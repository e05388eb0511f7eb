package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Verifies a final schedule: no dependence may have its target run before its source. It uses the
 * exact emptiness test, and trusts nothing that the search has found.
 */
final class Legality {
  private final WorkLimit steps;
  private final Map<ScheduledStmt, List<Integer>> places = new HashMap<>();

  private Legality(List<ScheduleTree> order, WorkLimit steps) {
    this.steps = steps;
    locate(order, List.of());
  }

  static boolean holds(List<ScheduleTree> order, List<DependenceEdge> edges, WorkLimit steps) {
    Legality legality = new Legality(order, steps);
    return Lists.all(edges, edge -> legality.respects(edge, edge.pairs, order, 0));
  }

  private void locate(List<ScheduleTree> nests, List<Integer> prefix) {
    for (int index = 0; index < nests.size(); index++) {
      List<Integer> place = new ArrayList<>(prefix);
      place.add(index);
      ScheduleTree nest = nests.get(index);
      locate(nest.body(), place);
      (nest.body().isEmpty() ? nest.stmts() : List.<ScheduledStmt>of())
          .forEach(stmt -> places.put(stmt, place));
    }
  }

  /** Returns true if the order respects an edge's {@code pairs} that no outer loop has carried. */
  private boolean respects(
      DependenceEdge edge, BasicSet pairs, List<ScheduleTree> nests, int depth) {
    int source = requireNonNull(places.get(edge.source)).get(depth);
    int target = requireNonNull(places.get(edge.target)).get(depth);
    ScheduleTree nest = nests.get(source);
    if (source != target || nest instanceof ScheduleTree.Leaf) {
      return source < target || pairs.isEmpty(steps);
    } else if (nest instanceof ScheduleTree.Jam jam) {
      return respects(edge, pairs, jam);
    } else if (nest instanceof ScheduleTree.RegisterTile tile) {
      return new TileLegality(tile, steps).respects(edge, pairs)
          && respects(edge, pairs, tile.body(), depth + 1);
    }
    Row distance =
        nest instanceof ScheduleTree.Strip strip
            ? edge.distance(strip.plane())
            : edge.distance(((ScheduleTree.Band) nest).loop());
    // Wherever a strip's borders fall, any of the pairs may lie within it.
    return isNeverNegative(distance, pairs)
        && respects(
            edge,
            nest instanceof ScheduleTree.Strip ? pairs : pairs.addEquality(distance),
            nest.body(),
            depth + 1);
  }

  /**
   * Full and partial tiles of a jam have different orders, so its loops must be fully permutable.
   */
  private boolean respects(DependenceEdge edge, BasicSet pairs, ScheduleTree.Jam jam) {
    Row lag = edge.distance(jam.outer().get(0).loop()).times(BigInteger.valueOf(jam.skew()));
    List<Row> distances =
        new ArrayList<>(Lists.map(jam.outer(), each -> edge.distance(each.loop())));
    distances.add(edge.distance(jam.inner()).plus(lag, BigInteger.ONE));
    return Lists.all(distances, distance -> isNeverNegative(distance, pairs))
        && (jam.stmts().indexOf(edge.source) < jam.stmts().indexOf(edge.target)
            || pairs
                .intersect(new BasicSet(pairs.numDims(), List.of(), distances, List.of()))
                .isEmpty(steps));
  }

  private boolean isNeverNegative(Row distance, BasicSet pairs) {
    return pairs.equalities().contains(distance)
        || pairs.inequalities().contains(distance.plus(-1))
        || pairs.implies(distance, steps);
  }
}
