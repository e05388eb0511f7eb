package dev.stride.core.analysis.schedule;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.math.set.Row;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How many cells a private slot needs in a new order: one for each of its iterations that the order
 * interleaves.
 *
 * @param dimensions the strips that bound those iterations; the last one's cells are neighbours
 */
record Cells(Problem.Private slot, List<Nest.Strip> dimensions) {
  /** Null if nothing bounds them. */
  static @Nullable Cells of(Problem.Private slot, List<Nest> order) {
    Set<Loop> open = new HashSet<>(slot.loops());
    Map<Loop, Nest.Strip> strips = new LinkedHashMap<>();
    for (Nest nest = holding(slot, order);
        nest != null && keepsTogether(nest, slot);
        nest = holding(slot, nest.body())) {
      nest.ownLoops().forEach(open::remove);
      if (nest instanceof Nest.Strip strip) {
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
        : new Cells(
            slot,
            strips.values().stream().sorted(Comparator.comparingInt(Nest.Strip::size)).toList());
  }

  private static @Nullable Nest holding(Problem.Private slot, List<Nest> nests) {
    return nests.stream()
        .filter(nest -> new HashSet<>(nest.members()).containsAll(slot.users()))
        .findAny()
        .orElse(null);
  }

  /**
   * Whether all accesses to one cell lie in one of its iterations, so that the next may use the
   * cell again.
   */
  private static boolean keepsTogether(Nest nest, Problem.Private slot) {
    return nest instanceof Nest.Strip strip
        ? strip.axis().keepsTogether(slot)
        : slot.loops().containsAll(nest.ownLoops());
  }

  long count() {
    return dimensions.stream()
        .mapToLong(Nest.Strip::size)
        .reduce(1, (left, right) -> Math.min(left * right, Integer.MAX_VALUE));
  }
}
