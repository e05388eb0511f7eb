package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Expands a private scalar into an array, with an element for each of its iterations that the new
 * order interleaves.
 *
 * @param dimensions the strips that bound those iterations; the last one has unit stride
 */
record ScalarExpansion(SchedulingProblem.Private slot, List<ScheduleTree.Strip> dimensions) {
  /** Returns the expansion that an order needs, or null if no strips bound its size. */
  static @Nullable ScalarExpansion of(SchedulingProblem.Private slot, List<ScheduleTree> order) {
    Set<ScopLoop> open = new HashSet<>(slot.loops());
    Map<ScopLoop, ScheduleTree.Strip> strips = new LinkedHashMap<>();
    for (ScheduleTree nest = holding(slot, order);
        nest != null && keepsTogether(nest, slot);
        nest = holding(slot, nest.body())) {
      nest.ownLoops().forEach(open::remove);
      if (nest instanceof ScheduleTree.Strip strip) {
        for (int level = 0; level < slot.loops().size(); level++) {
          if (strip.axis().of(slot.users().get(0)).minus(Row.variable(level)).isConstant()) {
            strips.put(slot.loops().get(level), strip);
          }
        }
      }
    }
    strips.keySet().retainAll(open);
    return strips.size() < open.size()
        ? null
        : new ScalarExpansion(
            slot,
            strips.values().stream()
                .sorted(Comparator.comparingInt(ScheduleTree.Strip::size))
                .toList());
  }

  private static @Nullable ScheduleTree holding(
      SchedulingProblem.Private slot, List<ScheduleTree> nests) {
    return nests.stream()
        .filter(nest -> new HashSet<>(nest.members()).containsAll(slot.users()))
        .findAny()
        .orElse(null);
  }

  /** Returns true if each value of the scalar lives within one iteration of the node. */
  private static boolean keepsTogether(ScheduleTree nest, SchedulingProblem.Private slot) {
    return nest instanceof ScheduleTree.Strip strip
        ? strip.axis().keepsTogether(slot)
        : slot.loops().containsAll(nest.ownLoops());
  }

  long count() {
    return dimensions.stream()
        .mapToLong(ScheduleTree.Strip::size)
        .reduce(1, (left, right) -> Math.min(left * right, Integer.MAX_VALUE));
  }
}
