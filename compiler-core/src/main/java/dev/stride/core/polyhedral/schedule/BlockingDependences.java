package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The dependences that kept the search from what it wanted. */
public final class BlockingDependences {
  /** What a dependence prevents. */
  public enum Goal {
    INTERCHANGE,
    TILING,
    FUSION
  }

  /** One dependence, in the way of a goal for a loop. */
  public record Obstacle(Goal goal, ScopLoop loop, ScopDependence conflict) {}

  private final Map<List<Object>, Obstacle> all = new LinkedHashMap<>();

  BlockingDependences() {}

  void note(Goal goal, ScopLoop loop, ScheduledStmt member, DependenceEdge link) {
    all.putIfAbsent(List.of(goal, member), new Obstacle(goal, loop, link.conflict));
  }

  /** A member's wish comes next, because some link that crosses it would go backwards otherwise. */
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

  /** Without those of attempts that a better one has replaced. */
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
