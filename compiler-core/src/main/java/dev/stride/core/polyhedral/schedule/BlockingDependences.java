package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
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
    FUSION
  }

  /** A dependence that prevents a transformation of a loop. */
  public record Obstacle(Goal goal, ScopLoop loop, ScopDependence conflict) {}

  private final Map<List<Object>, Obstacle> all = new LinkedHashMap<>();

  BlockingDependences() {}

  void note(Goal goal, ScopLoop loop, ScheduledStmt member, DependenceEdge link) {
    all.putIfAbsent(List.of(goal, member), new Obstacle(goal, loop, link.conflict));
  }

  /** Records the edge that forces a statement's preferred innermost loop to be placed next. */
  void noteHeldOut(ScheduledStmt member, ScopLoop wish, SearchState position) {
    List<ScopLoop> others = position.commonLoops();
    position.links().stream()
        .filter(link -> link.crosses(wish))
        .filter(
            link ->
                link.source.number() > link.target.number()
                    || !others.stream().allMatch(link::goesForward))
        .findFirst()
        .ifPresent(link -> note(Goal.INTERCHANGE, wish, member, link));
  }

  /** Returns one dependence for each goal and loop that the final order has not reached. */
  List<Obstacle> remainingIn(List<ScheduleTree> order) {
    Map<List<Object>, Obstacle> left = new LinkedHashMap<>(all);
    for (ScheduleTree nest : order) {
      nest.paths()
          .forEach(
              (member, path) ->
                  left.computeIfPresent(
                      List.of(Goal.INTERCHANGE, member),
                      (key, obstacle) ->
                          path.indexOf(obstacle.loop) == path.size() - 1 ? null : obstacle));
    }
    Set<List<Object>> seen = new HashSet<>();
    return left.values().stream().filter(each -> seen.add(List.of(each.goal, each.loop))).toList();
  }
}
