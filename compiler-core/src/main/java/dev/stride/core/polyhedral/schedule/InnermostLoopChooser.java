package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses the loop that each statement would prefer as its innermost, whether or not that is legal.
 */
final class InnermostLoopChooser {
  private final SchedulerOptions settings;
  private final Map<List<Object>, ScopLoop> known = new HashMap<>();

  InnermostLoopChooser(SchedulerOptions settings) {
    this.settings = settings;
  }

  /**
   * Returns the open loop that is cheapest as the innermost. Another must clearly beat the
   * source's.
   */
  ScopLoop of(ScheduledStmt member, SearchState position) {
    List<ScopLoop> open = position.openLoops(member);
    return known.computeIfAbsent(
        List.of(member, open),
        key -> {
          ScopLoop own = open.get(open.size() - 1);
          SearchState body =
              position.among(
                  position.members().stream()
                      .filter(
                          each -> each.loops.equals(member.loops) && isTied(each, member, position))
                      .toList());
          return settings.allows(SchedulerOptions.Step.PERMUTE)
              ? open.stream()
                  .filter(
                      loop ->
                          loop == own
                              || member.references.stream()
                                  .anyMatch(each -> each.movesWith(member.levelOf(loop))))
                  .min(
                      Comparator.comparingDouble(
                          loop -> promise(loop, body) * (loop == own ? CostModel.CLEAR_GAIN : 1)))
                  .orElseThrow()
              : own;
        });
  }

  private static boolean isTied(ScheduledStmt first, ScheduledStmt second, SearchState position) {
    return first.equals(second)
        || position.privates().stream()
            .anyMatch(slot -> slot.users().contains(first) && slot.users().contains(second));
  }

  /** Returns what a loop would cost as the innermost, if one other loop could be jammed into it. */
  private double promise(ScopLoop loop, SearchState position) {
    ScheduledStmt first = position.members().get(0);
    CostModel costs = asInnermost(loop, position);
    boolean canJam =
        settings.allows(SchedulerOptions.Step.JAM)
            && position.members().stream().allMatch(each -> each.cost().isStraight());
    return position.openLoops(first).stream()
        .mapToDouble(
            other ->
                costs.perInstance(
                    List.of(
                        new ScheduleTree.Unrolled(
                            other,
                            (canJam && other != loop) ? Math.min(4, first.extent(other)) : 1)),
                    0,
                    true))
        .min()
        .orElseThrow();
  }

  static CostModel asInnermost(ScopLoop loop, SearchState position) {
    SearchState inside = position;
    for (ScopLoop other : position.commonLoops()) {
      inside = other == loop ? inside : inside.inside(other);
    }
    return new CostModel(inside, loop);
  }
}
