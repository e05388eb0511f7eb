package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes one hyperplane from one loop of each statement. It shifts those loops against each other,
 * and skews them by an outer loop, until no dependence has a negative distance along it.
 */
final class ShiftAndSkew {
  private static final int MAX_SKEW = 4;

  private final SearchState state;
  private final Map<ScheduledStmt, ScopLoop> loops;

  /** A statement that has no loop in the map stands at the start of the hyperplanes. */
  ShiftAndSkew(SearchState state, Map<ScheduledStmt, ScopLoop> loops) {
    this.state = state;
    this.loops = loops;
  }

  /**
   * Returns the hyperplane with the least skew by {@code outer}, if given, or null if none is
   * legal.
   */
  @Nullable Hyperplane find(@Nullable ScopLoop outer) {
    return find(outer, 1);
  }

  /** Does the same with a skew that is a multiple of a step. */
  @Nullable Hyperplane find(@Nullable ScopLoop outer, int step) {
    for (int skew = 0; skew <= (outer == null ? 0 : Math.max(step, MAX_SKEW)); skew += step) {
      Map<Object, Integer> shifts = shifts(outer, skew);
      if (shifts != null) {
        Hyperplane plane = plane(shifts, outer, skew);
        return Lists.all(state.unexpandable(), plane::keepsTogether) ? plane : null;
      }
    }
    return null;
  }

  /** Returns the edge with the most negative distance, if there is one. */
  Optional<DependenceEdge> blocker() {
    return state.edges().stream()
        .filter(edge -> minDistance(edge) < 0)
        .min(Comparator.comparingInt(this::minDistance));
  }

  private Row counterOf(ScheduledStmt stmt) {
    return loops.containsKey(stmt) ? Row.variable(stmt.levelOf(loops.get(stmt))) : Row.of(0);
  }

  private int minDistance(DependenceEdge edge) {
    return edge.minDistance(edge.distance(counterOf(edge.source), counterOf(edge.target)));
  }

  /** Statements of one loop share a shift, so that they keep a common range. */
  private Object keyOf(ScheduledStmt stmt) {
    return loops.containsKey(stmt) ? requireNonNull(loops.get(stmt)) : stmt;
  }

  /** Finds the shifts as longest paths, by Bellman-Ford. Returns null for a positive cycle. */
  private @Nullable Map<Object, Integer> shifts(@Nullable ScopLoop outer, int skew) {
    if (Lists.any(state.edges(), edge -> minDistance(edge) == DependenceEdge.UNBOUNDED)) {
      return null;
    }
    Map<Object, Integer> shifts = new HashMap<>();
    for (int round = 0; round <= state.stmts().size(); round++) {
      state.steps().spend(state.edges().size());
      boolean changed = false;
      for (DependenceEdge edge : state.edges()) {
        int slack =
            minDistance(edge) + (outer == null ? 0 : skew * edge.minDistance(edge.distance(outer)));
        int needed = shifts.getOrDefault(keyOf(edge.source), 0) - slack;
        if (needed > shifts.getOrDefault(keyOf(edge.target), 0)) {
          shifts.put(keyOf(edge.target), needed);
          changed = true;
        }
      }
      if (!changed) {
        return shifts;
      }
    }
    return null;
  }

  private Hyperplane plane(Map<Object, Integer> shifts, @Nullable ScopLoop outer, int skew) {
    Map<ScheduledStmt, Row> rows = new HashMap<>();
    for (ScheduledStmt stmt : state.stmts()) {
      Row row = counterOf(stmt).plus(shifts.getOrDefault(keyOf(stmt), 0));
      rows.put(
          stmt,
          skew == 0 ? row : row.plus(Row.variable(stmt.levelOf(outer)), BigInteger.valueOf(skew)));
    }
    return new Hyperplane(rows, loops.values().stream().distinct().toList(), skew > 0);
  }
}
