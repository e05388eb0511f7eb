package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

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
      implements ScheduleTree {}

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

  /** An outer loop of a jam, and its unroll factor. */
  record Unroll(ScopLoop loop, int factor) {}

  /** The transformation that a strip belongs to. */
  enum Kind {
    TILE,
    FUSION,
    /** The strip bounds the length of an expanded scalar. */
    EXPANSION
  }

  default List<ScheduleTree> body() {
    return List.of();
  }

  default List<ScheduledStmt> stmts() {
    return this instanceof Leaf leaf ? List.of(leaf.stmt) : stmtsOf(body());
  }

  static List<ScheduledStmt> stmtsOf(List<ScheduleTree> nests) {
    return nests.stream().flatMap(each -> each.stmts().stream()).toList();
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

  /** Returns for each statement the loops from this node down to it. */
  default Map<ScheduledStmt, List<ScopLoop>> paths() {
    Map<ScheduledStmt, List<ScopLoop>> paths = new LinkedHashMap<>();
    if (body().isEmpty()) {
      stmts().forEach(stmt -> paths.put(stmt, List.of()));
    }
    body().forEach(each -> paths.putAll(each.paths()));
    paths.replaceAll((stmt, path) -> Stream.concat(ownLoops().stream(), path.stream()).toList());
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
