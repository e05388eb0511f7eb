package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A new order, as a tree of the source's own loops and of strips across them. A list of these is a
 * sequence. Unlike in isl's schedule trees a band is never an arbitrary affine map, so no map has
 * to be inverted.
 */
sealed interface ScheduleTree {
  /** A statement, all of whose loops have been placed around it. */
  record Leaf(ScheduledStmt stmt) implements ScheduleTree {}

  /** One source loop, around the statements below it. */
  record Band(ScopLoop loop, List<ScheduleTree> body) implements ScheduleTree {}

  /** A strip-mined loop, which runs its body for {@code size} hyperplanes at a time. */
  record Strip(Kind kind, Hyperplane plane, int size, List<ScheduleTree> body)
      implements ScheduleTree {
    Strip(Kind kind, Hyperplane plane, int size) {
      this(kind, plane, size, List.of());
    }

    Strip around(ScheduleTree inner) {
      return new Strip(kind, plane, size, List.of(inner));
    }
  }

  /**
   * The innermost loops of a nest after unroll-and-jam.
   *
   * @param skew by how many inner iterations each copy lags behind the one before. If it is not 0,
   *     there is only one outer loop.
   */
  record Jam(List<Unroll> outer, ScopLoop inner, int skew, List<ScheduledStmt> stmts)
      implements ScheduleTree {
    List<ScopLoop> loops() {
      return Stream.concat(outer.stream().map(Unroll::loop), Stream.of(inner)).toList();
    }
  }

  /**
   * The instances in one register tile, which the strips around it cut out. Its kernels run between
   * two parts of the rest, each of which keeps the source order that {@code body} has.
   *
   * @param columns null if the tile has only rows
   * @param before the statements of the first part. Of a kernel's, that has the steps before its
   *     range.
   */
  record RegisterTile(
      Strip rows,
      @Nullable Strip columns,
      List<TileKernel> kernels,
      Set<ScheduledStmt> before,
      List<ScheduleTree> body)
      implements ScheduleTree {
    @Nullable TileKernel kernelOf(ScheduledStmt stmt) {
      return kernels.stream().filter(each -> each.stmt().equals(stmt)).findAny().orElse(null);
    }
  }

  /**
   * A band, a strip or a jam whose outermost loop runs on threads.
   *
   * @param isWavefront whether it is a strip that runs along the diagonals with the one inside it
   */
  record Parallel(ScheduleTree loop, boolean isWavefront, Ast.Threads threads)
      implements ScheduleTree {
    @Override
    public List<ScheduleTree> body() {
      return List.of(loop);
    }
  }

  /** An outer loop of a jam, and its unroll factor. */
  record Unroll(ScopLoop loop, int factor) {}

  /** The transformation that a strip belongs to. */
  enum Kind {
    TILE,
    FUSION,
    /** The strip bounds the length of an expanded scalar. */
    EXPANSION,
    /** The strip cuts the rows of register tiles. */
    ROWS,
    COLUMNS
  }

  default List<ScheduleTree> body() {
    return List.of();
  }

  default List<ScheduledStmt> stmts() {
    return this instanceof Leaf leaf ? List.of(leaf.stmt) : stmtsOf(body());
  }

  static List<ScheduledStmt> stmtsOf(List<ScheduleTree> nests) {
    return Lists.flatMap(nests, each -> each.stmts());
  }

  /** Returns this node and all below it. */
  default Stream<ScheduleTree> nodes() {
    return Stream.concat(Stream.of(this), body().stream().flatMap(ScheduleTree::nodes));
  }

  /** Returns the source loops that this node itself places. */
  default List<ScopLoop> ownLoops() {
    return this instanceof Band band
        ? List.of(band.loop)
        : this instanceof Jam jam ? jam.loops() : List.of();
  }

  /** Returns the first source loop that a band, a strip or a jam follows. */
  default ScopLoop firstLoop() {
    return (this instanceof Strip strip ? strip.plane.loops() : ownLoops()).get(0);
  }

  /** Returns for each statement the loops from this node down to it. */
  default Map<ScheduledStmt, List<ScopLoop>> paths() {
    Map<ScheduledStmt, List<ScopLoop>> paths = new LinkedHashMap<>();
    if (body().isEmpty()) {
      stmts().forEach(stmt -> paths.put(stmt, List.of()));
    }
    body().forEach(each -> paths.putAll(each.paths()));
    paths.replaceAll((stmt, path) -> Lists.concat(ownLoops(), path));
    return paths;
  }

  /** Returns this node with a change applied to its children. */
  default ScheduleTree withBody(
      SearchState state, BiFunction<List<ScheduleTree>, SearchState, List<ScheduleTree>> change) {
    if (this instanceof Band band) {
      return new Band(band.loop, change.apply(band.body, state.inside(band.loop)));
    }
    return this instanceof Strip strip
        ? new Strip(
            strip.kind, strip.plane, strip.size, change.apply(strip.body, state.inside(strip)))
        : this;
  }
}
