package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A new order, as a tree of the region's own loops and of strips across them. A list of these runs
 * one after the other.
 */
sealed interface ScheduleTree {
  /** A statement, all of whose loops are around it. */
  record Run(ScheduledStmt member) implements ScheduleTree {}

  /** One of the loops, for the members below. */
  record Sweep(ScopLoop loop, List<ScheduleTree> body) implements ScheduleTree {}

  /** Runs its body for so many points of an axis at a time. */
  record Strip(Purpose purpose, Hyperplane axis, int size, List<ScheduleTree> body)
      implements ScheduleTree {}

  /**
   * The innermost loops of a nest. Several iterations of the outer ones run side by side in the
   * inner.
   *
   * @param skew by how many inner iterations each copy lags behind the one before; there is then
   *     one outer loop
   */
  record Jam(List<Unrolled> outer, ScopLoop inner, int skew, List<ScheduledStmt> members)
      implements ScheduleTree {
    List<ScopLoop> loops() {
      return Stream.concat(outer.stream().map(Unrolled::loop), Stream.of(inner)).toList();
    }
  }

  /** A loop, and how many of its iterations run side by side. */
  record Unrolled(ScopLoop loop, int factor) {}

  /** Why there is a strip. */
  enum Purpose {
    TILE,
    FUSION,
    /** It bounds the cells of a slot. */
    CELLS
  }

  default List<ScheduleTree> body() {
    return List.of();
  }

  default List<ScheduledStmt> members() {
    return this instanceof Run run ? List.of(run.member) : membersOf(body());
  }

  static List<ScheduledStmt> membersOf(List<ScheduleTree> nests) {
    return nests.stream().flatMap(each -> each.members().stream()).toList();
  }

  /** Itself and all below. */
  default Stream<ScheduleTree> nodes() {
    return Stream.concat(Stream.of(this), body().stream().flatMap(ScheduleTree::nodes));
  }

  /** The loops that it places itself. */
  default List<ScopLoop> ownLoops() {
    return this instanceof Sweep sweep
        ? List.of(sweep.loop)
        : this instanceof Jam jam ? jam.loops() : List.of();
  }

  /** For each member, the loops from here down to it. */
  default Map<ScheduledStmt, List<ScopLoop>> paths() {
    Map<ScheduledStmt, List<ScopLoop>> paths = new LinkedHashMap<>();
    if (body().isEmpty()) {
      members().forEach(member -> paths.put(member, List.of()));
    }
    body().forEach(each -> paths.putAll(each.paths()));
    paths.replaceAll((member, path) -> Stream.concat(ownLoops().stream(), path.stream()).toList());
    return paths;
  }

  /** With each list directly below it changed. */
  default ScheduleTree withBody(
      SearchState position,
      BiFunction<List<ScheduleTree>, SearchState, List<ScheduleTree>> change) {
    if (this instanceof Sweep sweep) {
      return new Sweep(sweep.loop, change.apply(sweep.body, position.inside(sweep.loop)));
    }
    return this instanceof Strip strip
        ? new Strip(
            strip.purpose, strip.axis, strip.size, change.apply(strip.body, position.inside(strip)))
        : this;
  }
}
