package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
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
  private static final int MOST_SKEW = 4;

  private final SearchState position;
  private final Map<ScheduledStmt, ScopLoop> loops;

  /** A statement that has no loop in the map stands at the start of the hyperplanes. */
  ShiftAndSkew(SearchState position, Map<ScheduledStmt, ScopLoop> loops) {
    this.position = position;
    this.loops = loops;
  }

  /**
   * Returns the hyperplane with the least skew by {@code outer}, if given, or null if none is
   * legal.
   */
  @Nullable Hyperplane find(@Nullable ScopLoop outer) {
    for (int skew = 0; skew <= (outer == null ? 0 : MOST_SKEW); skew++) {
      Map<Object, Integer> shifts = shifts(outer, skew);
      if (shifts != null) {
        Hyperplane axis = axis(shifts, outer, skew);
        return position.ties().stream().allMatch(axis::keepsTogether) ? axis : null;
      }
    }
    return null;
  }

  /** Returns the edge with the most negative distance, if there is one. */
  Optional<DependenceEdge> obstacle() {
    return position.links().stream()
        .filter(link -> least(link) < 0)
        .min(Comparator.comparingInt(this::least));
  }

  private Row counterOf(ScheduledStmt member) {
    return loops.containsKey(member) ? Row.variable(member.levelOf(loops.get(member))) : Row.of(0);
  }

  private int least(DependenceEdge link) {
    return link.least(link.distance(counterOf(link.source), counterOf(link.target)));
  }

  /** Statements of one loop share a shift, so that they keep a common range. */
  private Object keyOf(ScheduledStmt member) {
    return loops.containsKey(member) ? requireNonNull(loops.get(member)) : member;
  }

  /** Finds the shifts as longest paths, by Bellman-Ford. Returns null for a positive cycle. */
  private @Nullable Map<Object, Integer> shifts(@Nullable ScopLoop outer, int skew) {
    if (position.links().stream().anyMatch(link -> least(link) == DependenceEdge.UNBOUNDED)) {
      return null;
    }
    Map<Object, Integer> shifts = new HashMap<>();
    for (int round = 0; round <= position.members().size(); round++) {
      position.steps().spend(position.links().size());
      boolean changed = false;
      for (DependenceEdge link : position.links()) {
        int slack = least(link) + (outer == null ? 0 : skew * link.least(link.distance(outer)));
        int needed = shifts.getOrDefault(keyOf(link.source), 0) - slack;
        if (needed > shifts.getOrDefault(keyOf(link.target), 0)) {
          shifts.put(keyOf(link.target), needed);
          changed = true;
        }
      }
      if (!changed) {
        return shifts;
      }
    }
    return null;
  }

  private Hyperplane axis(Map<Object, Integer> shifts, @Nullable ScopLoop outer, int skew) {
    Map<ScheduledStmt, Row> forms = new HashMap<>();
    for (ScheduledStmt member : position.members()) {
      Row form = counterOf(member).plus(shifts.getOrDefault(keyOf(member), 0));
      forms.put(
          member,
          skew == 0
              ? form
              : form.plus(Row.variable(member.levelOf(outer)), BigInteger.valueOf(skew)));
    }
    return new Hyperplane(forms, loops.values().stream().distinct().toList(), skew > 0);
  }
}
