package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects the dependences that prevented a wanted transformation, so that remarks can name them.
 */
public final class BlockingDependences {
  /** The transformation that a dependence prevents. */
  public enum Goal {
    INTERCHANGE,
    TILING,
    FUSION,
    THREADS
  }

  /** A dependence that prevents a transformation of a loop. */
  public record Blocker(Goal goal, ScopLoop loop, ScopDependence dependence) {}

  private final Map<List<Object>, Blocker> all = new LinkedHashMap<>();

  BlockingDependences() {}

  void note(Goal goal, ScopLoop loop, ScheduledStmt stmt, DependenceEdge edge) {
    all.putIfAbsent(List.of(goal, stmt), new Blocker(goal, loop, edge.dependence));
  }

  /** Records the edge that forces a statement's preferred innermost loop to be placed next. */
  void noteForcedOut(ScheduledStmt stmt, ScopLoop preferred, SearchState state) {
    List<ScopLoop> others = state.commonLoops();
    state.edges().stream()
        .filter(edge -> edge.mayCarry(preferred))
        .filter(
            edge ->
                edge.source.number() > edge.target.number()
                    || !Lists.all(others, edge::isNonNegative))
        .findFirst()
        .ifPresent(edge -> note(Goal.INTERCHANGE, preferred, stmt, edge));
  }

  /** Returns one dependence for each goal and loop that the final order has not reached. */
  List<Blocker> remainingIn(List<ScheduleTree> order) {
    Map<List<Object>, Blocker> left = new LinkedHashMap<>(all);
    for (ScheduleTree nest : order) {
      nest.paths()
          .forEach(
              (stmt, path) ->
                  left.computeIfPresent(
                      List.of(Goal.INTERCHANGE, stmt),
                      (key, blocker) ->
                          path.indexOf(blocker.loop) == path.size() - 1 ? null : blocker));
    }
    Set<List<Object>> seen = new HashSet<>();
    return left.values().stream().filter(each -> seen.add(List.of(each.goal, each.loop))).toList();
  }
}
