package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fuses neighbouring nests that stream through the same array, one strip at a time. Each nest keeps
 * its own inner loops, so that it can still be vectorised or jammed, and the second finds the
 * strip's data in the cache.
 *
 * <pre>
 * before: for (i) B[i] = f(A[i]);
 *         for (i) C[i] = B[i + 1];
 * after:  for (I) { for (i in I) B[i] = f(A[i]); for (i with i + 1 in I) C[i] = B[i + 1]; }
 * </pre>
 */
final class Fusion {
  private static final int ROWS = 4;

  /** The length in tiles of a strip over nests that are single loops. */
  private static final int LONE_STRIP = 16;

  private static final int MAX_NESTS = 8;

  private final SchedulerOptions options;
  private final BlockingDependences blockers;

  Fusion(SchedulerOptions options, BlockingDependences blockers) {
    this.options = options;
    this.blockers = blockers;
  }

  /** Fuses what it can at each level, but leaves alone what is already inside a strip. */
  List<ScheduleTree> apply(List<ScheduleTree> nests, SearchState state) {
    if (!options.allows(SchedulerOptions.Step.FUSE)) {
      return nests;
    }
    List<ScheduleTree> result = new ArrayList<>();
    for (int from = 0, to = 1; from < nests.size(); from = to++) {
      ScheduleTree.Strip fused = null;
      for (; to < Math.min(nests.size(), from + MAX_NESTS); to++) {
        ScheduleTree.Strip longer = fuse(nests.subList(from, to + 1), state);
        if (longer == null) {
          break;
        }
        fused = longer;
      }
      ScheduleTree nest = nests.get(from);
      result.add(
          fused != null
              ? fused
              : nest instanceof ScheduleTree.Band
                  ? nest.withBody(state.at(nest), this::apply)
                  : nest);
    }
    return result;
  }

  /** Returns the fused nests, or null if the last one reuses nothing or may not join them. */
  private ScheduleTree.@Nullable Strip fuse(List<ScheduleTree> nests, SearchState around) {
    ScheduleTree last = nests.get(nests.size() - 1);
    Set<List<Object>> streams = streamsOf(last, around);
    if (Lists.any(nests, each -> each.ownLoops().isEmpty())
        || Lists.all(
            nests.subList(0, nests.size() - 1),
            each -> Collections.disjoint(streamsOf(each, around), streams))) {
      return null;
    }
    Map<ScheduledStmt, ScopLoop> loops = new LinkedHashMap<>();
    nests.forEach(nest -> nest.stmts().forEach(stmt -> loops.put(stmt, nest.ownLoops().get(0))));
    ShiftAndSkew shifter = new ShiftAndSkew(around.among(ScheduleTree.stmtsOf(nests)), loops);
    Hyperplane plane = shifter.find(null);
    if (plane == null) {
      shifter
          .blocker()
          .ifPresent(
              edge ->
                  blockers.note(
                      BlockingDependences.Goal.FUSION,
                      last.ownLoops().get(0),
                      last.stmts().get(0),
                      edge));
      return null;
    }
    boolean hasRows =
        nests.stream()
            .flatMap(each -> each.paths().values().stream())
            .anyMatch(path -> path.size() > 1);
    // A shift would break the full tiles of a jam.
    boolean shiftsAJam =
        Lists.any(
            nests,
            each ->
                each instanceof ScheduleTree.Jam
                    && plane.of(each.stmts().get(0)).constant().signum() != 0);
    return shiftsAJam
        ? null
        : new ScheduleTree.Strip(
            ScheduleTree.Kind.FUSION,
            plane,
            hasRows ? ROWS : LONE_STRIP * options.tileSize(),
            List.copyOf(nests));
  }

  /** Returns the arrays that a nest's hottest statements stream through, with their strides. */
  private static Set<List<Object>> streamsOf(ScheduleTree nest, SearchState state) {
    Set<List<Object>> streams = new HashSet<>();
    Map<ScheduledStmt, List<ScopLoop>> paths = nest.paths();
    for (ScheduledStmt stmt :
        nest.ownLoops().isEmpty()
            ? List.<ScheduledStmt>of()
            : ScheduledStmt.hottest(nest.stmts())) {
      List<ScopLoop> path = requireNonNull(paths.get(stmt));
      for (ArrayReference reference : stmt.references) {
        if (!(reference.storage() instanceof Scalar)
            && state.tripCount(stmt, path.get(0)) > CostModel.FULL_UNROLL_TRIPS
            && Lists.all(path, loop -> reference.movesWith(stmt.levelOf(loop)))) {
          streams.add(
              List.of(
                  reference.storage(),
                  path.size(),
                  reference.offset().cofactorOf(new Symbol.Counter(stmt.levelOf(path.get(0))))));
        }
      }
    }
    return streams;
  }
}
