package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a contraction that a register tile gives to its micro-kernel: the steps that are
 * within all bounds for each row and column of the tile. This is index-set splitting. The steps
 * before and after them are left to plain loops.
 *
 * <pre>
 * for (k = 0; k &lt; j; k++), in a tile that starts at column J: the kernel has 0 &lt;= k &lt; J
 * </pre>
 *
 * @param bounds rows over the space of the domain, each of which involves the step
 * @param blocking how its operands are packed, or null if they are not
 */
record TileKernel(
    Contraction contraction,
    MicroKernel.Shape shape,
    List<Row> bounds,
    @Nullable Blocking blocking) {
  /**
   * The cache tile around the register tiles.
   *
   * @param rowTiles how many register tiles it has along the rows
   * @param steps the strip along the reduction, if that is cut
   */
  record Blocking(int rowTiles, ScheduleTree.@Nullable Strip steps) {}

  /**
   * An instance and its tile, as rows in any space: its counters, and the tile's first hyperplanes.
   */
  record Place(Function<ScopLoop, Row> counters, Row firstRow, Row firstColumn) {}

  ScheduledStmt stmt() {
    return contraction.stmt();
  }

  /** Returns rows that are all at least 0 if the kernel has an instance's step. */
  List<Row> range(ScheduleTree.RegisterTile tile, Place place) {
    return Lists.map(
        bounds,
        bound ->
            stmt()
                .substitute(
                    bound,
                    loop -> {
                      ScheduleTree.Strip strip =
                          loop == contraction.row()
                              ? tile.rows()
                              : loop == contraction.column() ? tile.columns() : null;
                      if (strip == null) {
                        return place.counters.apply(loop);
                      }
                      Row first =
                          firstCounter(
                              strip,
                              loop == contraction.row() ? place.firstRow : place.firstColumn);
                      return contraction.coefficient(bound, loop) > 0
                          ? first
                          : first.plus(strip.size() - 1);
                    }));
  }

  /** Returns the value of the statement's counter on a strip's first hyperplane. */
  Row firstCounter(ScheduleTree.Strip strip, Row hyperplane) {
    return hyperplane.plus(strip.plane().of(stmt()).constant().negate());
  }

  /**
   * Returns the instances with a step before the kernel's range, or the others outside it, as
   * disjoint conjunctions.
   */
  List<List<Row>> rest(ScheduleTree.RegisterTile tile, Place place, boolean isHead) {
    List<Row> range = range(tile, place);
    List<List<Row>> parts = new ArrayList<>();
    List<Row> passed = new ArrayList<>();
    for (int side : List.of(1, -1)) {
      for (int index = 0; index < bounds.size(); index++) {
        Row bound = bounds.get(index);
        if (contraction.coefficient(bound, contraction.reduction()) == side) {
          if (isHead == (side > 0)) {
            parts.add(
                Stream.concat(passed.stream(), Stream.of(range.get(index).negate().plus(-1)))
                    .toList());
          }
          passed.add(range.get(index));
        }
      }
    }
    return parts;
  }
}
