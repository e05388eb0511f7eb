package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses the loop that each statement would prefer as its innermost, whether or not that is legal.
 */
final class InnermostLoopChooser {
  private final SchedulerOptions options;
  private final Map<List<Object>, ScopLoop> known = new HashMap<>();

  InnermostLoopChooser(SchedulerOptions options) {
    this.options = options;
  }

  /**
   * Returns the open loop that is cheapest as the innermost. Another must clearly beat the
   * source's.
   */
  ScopLoop of(ScheduledStmt stmt, SearchState state) {
    List<ScopLoop> open = state.openLoops(stmt);
    return known.computeIfAbsent(
        List.of(stmt, open),
        key -> {
          ScopLoop own = open.get(open.size() - 1);
          SearchState body =
              state.among(
                  Lists.filter(
                      state.stmts(),
                      each -> each.loops.equals(stmt.loops) && isTied(each, stmt, state)));
          return options.allows(SchedulerOptions.Step.PERMUTE)
              ? open.stream()
                  .filter(
                      loop ->
                          loop == own
                              || Lists.any(
                                  stmt.references, each -> each.movesWith(stmt.levelOf(loop))))
                  .min(
                      Comparator.comparingDouble(
                          loop ->
                              costAsInnermost(loop, body)
                                  * (loop == own ? CostModel.CLEAR_GAIN : 1)))
                  .orElseThrow()
              : own;
        });
  }

  private static boolean isTied(ScheduledStmt first, ScheduledStmt second, SearchState state) {
    return first.equals(second)
        || Lists.any(
            state.privates(),
            scalar -> scalar.users().contains(first) && scalar.users().contains(second));
  }

  /** Returns what a loop would cost as the innermost, if one other loop could be jammed into it. */
  private double costAsInnermost(ScopLoop loop, SearchState state) {
    ScheduledStmt first = state.stmts().get(0);
    CostModel costs = asInnermost(loop, state);
    boolean canJam =
        options.allows(SchedulerOptions.Step.JAM)
            && Lists.all(state.stmts(), each -> each.cost().isStraight());
    return state.openLoops(first).stream()
        .mapToDouble(
            other ->
                costs.perInstance(
                    List.of(
                        new ScheduleTree.Unroll(
                            other,
                            (canJam && other != loop) ? Math.min(4, first.tripCount(other)) : 1)),
                    0,
                    true))
        .min()
        .orElseThrow();
  }

  static CostModel asInnermost(ScopLoop loop, SearchState state) {
    SearchState inside = state;
    for (ScopLoop other : state.commonLoops()) {
      inside = other == loop ? inside : inside.inside(other);
    }
    return new CostModel(inside, loop);
  }
}
