package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tiles a nest whose outermost loop reuses data that the inner loops have pushed out of the cache.
 * The order within a tile stays, so a skew shows only in the bounds.
 *
 * <pre>
 * before: for (t) for (y = 1; y &lt; h; y++) row(t, y);
 * after:  for (T) for (Y) for (t in T) for (y with y + t in Y) row(t, y);
 * </pre>
 */
final class Tiling {
  /** Wavefronts need many tiles along time, so on threads those are shorter by this factor. */
  private static final int TIME_TILES_ON_THREADS = 8;

  /** Tiles shrink to fit the cache by at most this factor. */
  private static final int MAX_SHRINKING = 4;

  /** The length of an innermost loop in tiles. A short one would slow a contiguous sweep down. */
  private static final int INNER_TILES = 8;

  private static final int LONE_INNER_TILES = 16;

  /** The kind of reuse that the outermost loop carries. */
  private enum Reuse {
    NONE,
    /** The reuse is spatial: the loop comes back to other parts of the same cache lines. */
    LINES,
    ELEMENTS
  }

  private final SchedulerOptions options;
  private final BlockingDependences blockers;

  Tiling(SchedulerOptions options, BlockingDependences blockers) {
    this.options = options;
    this.blockers = blockers;
  }

  List<ScheduleTree> apply(List<ScheduleTree> nests, SearchState state) {
    return options.allows(SchedulerOptions.Step.TILE)
        ? Lists.map(nests, nest -> apply(nest, state.at(nest)))
        : nests;
  }

  private ScheduleTree apply(ScheduleTree nest, SearchState state) {
    Map<ScheduledStmt, List<ScopLoop>> paths = nest.paths();
    for (ScheduledStmt stmt :
        nest.ownLoops().isEmpty()
            ? List.<ScheduledStmt>of()
            : ScheduledStmt.hottest(state.stmts())) {
      Reuse reuse = reuseOf(stmt, requireNonNull(paths.get(stmt)), nest.ownLoops(), state);
      if (reuse != Reuse.NONE) {
        ScheduleTree tiled = tile(nest, stmt, reuse, state);
        return tiled != null ? tiled : nest.withBody(state, this::apply);
      }
    }
    return nest.withBody(state, this::apply);
  }

  private Reuse reuseOf(
      ScheduledStmt stmt, List<ScopLoop> path, List<ScopLoop> outermost, SearchState state) {
    int innermost = stmt.levelOf(path.get(path.size() - 1));
    List<ArrayReference> arrays =
        Lists.filter(stmt.references, each -> !(each.storage() instanceof Scalar));
    Reuse reuse = Reuse.NONE;
    for (int index = 0; index < Math.min(outermost.size(), path.size() - 1); index++) {
      int level = stmt.levelOf(path.get(index));
      List<ScopLoop> inner = path.subList(index + 1, path.size());
      // A loop that only repeats a sweep gains even if that has one dimension, whose length is not
      // known.
      boolean repeats =
          !arrays.isEmpty()
              && Lists.all(arrays, each -> each.repeatsAlong(level))
              && state.tripCount(stmt, inner.get(0)) == ScheduledStmt.UNKNOWN_TRIPS;
      for (ArrayReference reference : arrays) {
        if (reference.repeatsAlong(level)
            && (repeats
                || footprint(reference, stmt, inner, state) > options.caches().level2() / 2.0)) {
          reuse = Reuse.ELEMENTS;
        } else if (reference.along(level) == ArrayReference.Stride.UNIT
            && reference.along(innermost) == ArrayReference.Stride.FAR) {
          return Reuse.LINES;
        }
      }
    }
    return reuse;
  }

  private static double footprint(
      ArrayReference reference, ScheduledStmt stmt, List<ScopLoop> loops, SearchState state) {
    double bytes = reference.bytes();
    for (ScopLoop loop : loops) {
      bytes *= reference.movesWith(stmt.levelOf(loop)) ? state.tripCount(stmt, loop) : 1;
    }
    return bytes;
  }

  /** Tiles a nest along the loops of one statement. Returns null if no inner loop can be cut. */
  private @Nullable ScheduleTree tile(
      ScheduleTree nest, ScheduledStmt leader, Reuse reuse, SearchState state) {
    List<ScopLoop> path = requireNonNull(nest.paths().get(leader));
    ScheduleTree tiled = nest;
    List<DependenceEdge> blocking = new ArrayList<>();
    for (int index = path.size() - 1;
        index > 0 || (index == 0 && tiled instanceof ScheduleTree.Strip);
        index--) {
      ScopLoop loop = path.get(index);
      int size = sizeOf(index, path.size(), reuse, factorOf(loop, nest));
      boolean isSkewed = tiled instanceof ScheduleTree.Strip inner && inner.plane().isSkewed();
      size =
          (index == 0 && isSkewed && options.isParallel() && factorOf(loop, nest) == 1)
              ? Math.max(1, size / TIME_TILES_ON_THREADS)
              : size;
      int tripCount = state.tripCount(leader, loop);
      Hyperplane plane =
          (tripCount <= size && tripCount != ScheduledStmt.UNKNOWN_TRIPS)
              ? null
              : planeOf(nest, path, index, state, blocking);
      // A shift would break a jam's full tiles. Whole rows beat skewed pieces of them, unless there
      // is nothing else to cut.
      boolean isHarmful =
          plane != null
              && plane.isSkewed()
              && ((factorOf(loop, nest) > 1 && plane.isShifted())
                  || (index == path.size() - 1 && index > 1));
      if (plane != null && !isHarmful) {
        size =
            (plane.isSkewed() && index < path.size() - 1 && factorOf(loop, nest) == 1)
                ? fitted(size, leader, path, state)
                : size;
        tiled = new ScheduleTree.Strip(ScheduleTree.Kind.TILE, plane, size, List.of(tiled));
      }
    }
    if (tiled instanceof ScheduleTree.Strip) {
      return tiled;
    }
    if (blocking.size() == path.size() - 1) {
      blockers.note(BlockingDependences.Goal.TILING, path.get(0), leader, blocking.get(0));
    }
    return null;
  }

  private int sizeOf(int index, int depth, Reuse reuse, int factor) {
    int inner = (reuse == Reuse.ELEMENTS && depth == 2) ? LONE_INNER_TILES : INNER_TILES;
    int size = options.tileSize() * (index == depth - 1 ? inner : 1);
    return (size + factor - 1) / factor * factor;
  }

  /**
   * Shrinks a side of a stencil's tile, until one time step of whole rows fits the second cache.
   */
  private int fitted(int size, ScheduledStmt leader, List<ScopLoop> path, SearchState state) {
    int tripCount = state.tripCount(leader, path.get(path.size() - 1));
    double rowBytes =
        state.stmts().stream()
            .flatMap(stmt -> stmt.accesses().stream())
            .map(MemoryAccess::array)
            .distinct()
            .mapToDouble(
                array -> array.elementBytes().doubleValue() * rowLengthOf(array, tripCount))
            .sum();
    double side = Math.pow(options.caches().level2() / rowBytes, 1.0 / (path.size() - 2));
    return (int) Math.max(Math.max(1, size / MAX_SHRINKING), Math.min(size, side));
  }

  private static double rowLengthOf(ScopArrayInfo array, int tripCount) {
    Polynomial length =
        array.sizes().isEmpty() ? null : array.sizes().get(array.sizes().size() - 1);
    return (length != null && length.isConstant()) ? length.constant().doubleValue() : tripCount;
  }

  private static int factorOf(ScopLoop loop, ScheduleTree nest) {
    return nest.nodes()
        .flatMap(
            each -> each instanceof ScheduleTree.Jam jam ? jam.outer().stream() : Stream.empty())
        .filter(each -> each.loop() == loop)
        .mapToInt(ScheduleTree.Unroll::factor)
        .max()
        .orElse(1);
  }

  /**
   * Returns the hyperplane for one loop of a path, or null if none is legal. A statement without a
   * matching loop stands at the start, or else where its last shared loop is.
   */
  private @Nullable Hyperplane planeOf(
      ScheduleTree nest,
      List<ScopLoop> path,
      int index,
      SearchState state,
      List<DependenceEdge> blocking) {
    Map<ScheduledStmt, ScopLoop> matched = new LinkedHashMap<>();
    Map<ScheduledStmt, ScopLoop> embedded = new LinkedHashMap<>();
    nest.paths()
        .forEach(
            (stmt, own) -> {
              int shared =
                  (int)
                      IntStream.range(0, Math.min(own.size(), path.size()))
                          .takeWhile(each -> own.get(each) == path.get(each))
                          .count();
              int fromInside = index - path.size() + own.size();
              if (own.contains(path.get(index))) {
                matched.put(stmt, path.get(index));
              } else if (fromInside >= shared && !path.contains(own.get(fromInside))) {
                matched.put(stmt, own.get(fromInside));
              }
              embedded.put(stmt, matched.getOrDefault(stmt, own.get(shared - 1)));
            });
    ScopLoop outer = (index > 0 && options.allows(SchedulerOptions.Step.SKEW)) ? path.get(0) : null;
    ShiftAndSkew shifter = new ShiftAndSkew(state, matched);
    // Any other skew would break the full tiles of a jam.
    int factor = factorOf(path.get(index), nest);
    Hyperplane plane = shifter.find(outer, factor);
    if (plane == null && !embedded.equals(matched)) {
      plane = new ShiftAndSkew(state, embedded).find(outer, factor);
    }
    if (plane == null) {
      shifter.blocker().ifPresent(blocking::add);
    }
    return plane;
  }
}
