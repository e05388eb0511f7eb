package dev.stride.core.analysis.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.math.set.Row;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes one axis of a loop of each member, by shifting those loops against each other and skewing
 * them by an outer one until no link goes backwards along it.
 */
final class Alignment {
  private static final int MOST_SKEW = 4;

  private final Position position;
  private final Map<Member, Loop> loops;

  /** A member that has no loop here stands at the start of the axis. */
  Alignment(Position position, Map<Member, Loop> loops) {
    this.position = position;
    this.loops = loops;
  }

  /** With the least skew by a loop that all links go forward in, or with none if that is null. */
  @Nullable Axis find(@Nullable Loop outer) {
    for (int skew = 0; skew <= (outer == null ? 0 : MOST_SKEW); skew++) {
      Map<Object, Integer> shifts = shifts(outer, skew);
      if (shifts != null) {
        Axis axis = axis(shifts, outer, skew);
        return position.ties().stream().allMatch(axis::keepsTogether) ? axis : null;
      }
    }
    return null;
  }

  /** The link that goes back the farthest. */
  Optional<Link> obstacle() {
    return position.links().stream()
        .filter(link -> least(link) < 0)
        .min(Comparator.comparingInt(this::least));
  }

  private Row counterOf(Member member) {
    return loops.containsKey(member) ? Row.variable(member.levelOf(loops.get(member))) : Row.of(0);
  }

  private int least(Link link) {
    return link.least(link.distance(counterOf(link.source), counterOf(link.target)));
  }

  /** Members of one loop have one shift, so that they keep one range. */
  private Object keyOf(Member member) {
    return loops.containsKey(member) ? requireNonNull(loops.get(member)) : member;
  }

  /** Longest paths, by Bellman and Ford. Null if a cycle of links would need ever larger shifts. */
  private @Nullable Map<Object, Integer> shifts(@Nullable Loop outer, int skew) {
    if (position.links().stream().anyMatch(link -> least(link) == Link.UNBOUNDED)) {
      return null;
    }
    Map<Object, Integer> shifts = new HashMap<>();
    for (int round = 0; round <= position.members().size(); round++) {
      position.steps().spend(position.links().size());
      boolean changed = false;
      for (Link link : position.links()) {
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

  private Axis axis(Map<Object, Integer> shifts, @Nullable Loop outer, int skew) {
    Map<Member, Row> forms = new HashMap<>();
    for (Member member : position.members()) {
      Row form = counterOf(member).plus(shifts.getOrDefault(keyOf(member), 0));
      forms.put(
          member,
          skew == 0
              ? form
              : form.plus(Row.variable(member.levelOf(outer)), BigInteger.valueOf(skew)));
    }
    return new Axis(forms, loops.values().stream().distinct().toList(), skew > 0);
  }
}
