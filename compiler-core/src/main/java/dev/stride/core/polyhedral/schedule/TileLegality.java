package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Tests the order within a register tile exactly. The tile's first row and column are two more
 * dimensions, so the answer holds wherever its borders fall.
 */
record TileLegality(ScheduleTree.RegisterTile tile, WorkLimit steps) {
  /**
   * Some instances of a statement, and when they run: 0 is before the kernels, which count from 1.
   */
  private record Part(int turn, List<Row> rows) {}

  /** Returns true if the tile respects some pairs of an edge, given that the source order does. */
  boolean respects(DependenceEdge edge, BasicSet pairs) {
    BasicSet inTile = sameTile(edge, pairs);
    if (inTile.isEmpty(steps)) {
      return true;
    }
    for (Part source : partsOf(edge, false)) {
      for (Part target : partsOf(edge, true)) {
        BasicSet both =
            inTile.intersect(setOf(inTile, source.rows)).intersect(setOf(inTile, target.rows));
        boolean isReversed = source.turn > target.turn && !edge.dependence.isReduction();
        boolean isInKernel =
            source.turn == target.turn && source.turn > 0 && source.turn <= tile.kernels().size();
        if (isReversed ? !both.isEmpty(steps) : (isInKernel && !onlyAccumulates(edge, both))) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * A kernel runs all its elements at once, and sees no change but that of their own accumulators.
   */
  private boolean onlyAccumulates(DependenceEdge edge, BasicSet pairs) {
    if (!edge.dependence.hasEqualSubscripts()) {
      return pairs.isEmpty(steps);
    }
    return strips().stream()
        .map(strip -> edge.distance(strip.plane()))
        .allMatch(
            distance -> pairs.implies(distance, steps) && pairs.implies(distance.negate(), steps));
  }

  private List<ScheduleTree.Strip> strips() {
    return Stream.of(tile.rows(), tile.columns()).filter(Objects::nonNull).toList();
  }

  private BasicSet sameTile(DependenceEdge edge, BasicSet pairs) {
    BasicSet set = pairs.preimage(pairs.identity(), pairs.numDims() + 2);
    for (int index = 0; index < strips().size(); index++) {
      ScheduleTree.Strip strip = strips().get(index);
      for (Row value :
          List.of(
              edge.distance(strip.plane().of(edge.source), Row.of(0)).negate(),
              edge.distance(Row.of(0), strip.plane().of(edge.target)))) {
        Row offset = value.minus(Row.variable(pairs.numDims() + index));
        set = set.addInequality(offset).addInequality(offset.negate().plus(strip.size() - 1));
      }
    }
    return set;
  }

  private static BasicSet setOf(BasicSet like, List<Row> rows) {
    return new BasicSet(like.numDims(), List.of(), List.of(), rows);
  }

  private List<Part> partsOf(DependenceEdge edge, boolean ofTarget) {
    ScheduledStmt stmt = ofTarget ? edge.target : edge.source;
    int last = tile.kernels().size() + 1;
    int own = tile.before().contains(stmt) ? 0 : last;
    TileKernel kernel = tile.kernelOf(stmt);
    if (kernel == null) {
      return List.of(new Part(own, List.of()));
    }
    int origin = edge.pairs.numDims();
    TileKernel.Place place =
        new TileKernel.Place(
            loop -> edge.counter(ofTarget, stmt.levelOf(loop)),
            Row.variable(origin),
            Row.variable(origin + 1));
    List<Part> parts =
        new ArrayList<>(
            List.of(new Part(1 + tile.kernels().indexOf(kernel), kernel.range(tile, place))));
    kernel.rest(tile, place, true).forEach(rows -> parts.add(new Part(own, rows)));
    kernel.rest(tile, place, false).forEach(rows -> parts.add(new Part(last, rows)));
    return parts;
  }
}
