package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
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
record ScalarExpansion(
    SchedulingProblem.PrivateScalar scalar, List<ScheduleTree.Strip> dimensions) {
  /** Returns the expansion that an order needs, or null if no strips bound its size. */
  static @Nullable ScalarExpansion of(
      SchedulingProblem.PrivateScalar scalar, List<ScheduleTree> order) {
    Set<ScopLoop> open = new HashSet<>(scalar.loops());
    Map<ScopLoop, ScheduleTree.Strip> strips = new LinkedHashMap<>();
    for (ScheduleTree nest = promoted(scalar, order);
        nest != null && keepsTogether(nest, scalar);
        nest = promoted(scalar, nest.body())) {
      nest.ownLoops().forEach(open::remove);
      if (nest instanceof ScheduleTree.Strip strip) {
        for (int level = 0; level < scalar.loops().size(); level++) {
          if (strip.plane().of(scalar.users().get(0)).minus(Row.variable(level)).isConstant()) {
            strips.put(scalar.loops().get(level), strip);
          }
        }
      }
    }
    strips.keySet().retainAll(open);
    return strips.size() < open.size()
        ? null
        : new ScalarExpansion(
            scalar,
            strips.values().stream()
                .sorted(
                    Comparator.comparing(
                            (ScheduleTree.Strip strip) -> strip.kind() == ScheduleTree.Kind.COLUMNS)
                        .thenComparingInt(ScheduleTree.Strip::size))
                .toList());
  }

  private static @Nullable ScheduleTree promoted(
      SchedulingProblem.PrivateScalar scalar, List<ScheduleTree> nests) {
    return nests.stream()
        .filter(nest -> new HashSet<>(nest.stmts()).containsAll(scalar.users()))
        .findAny()
        .orElse(null);
  }

  /** Returns true if each value of the scalar lives within one iteration of the node. */
  static boolean keepsTogether(ScheduleTree nest, SchedulingProblem.PrivateScalar scalar) {
    if (nest instanceof ScheduleTree.RegisterTile tile) {
      return Lists.all(scalar.users(), user -> tile.kernelOf(user) == null)
          && scalar.users().stream().map(tile.before()::contains).distinct().count() == 1;
    }
    return nest instanceof ScheduleTree.Strip strip
        ? strip.plane().keepsTogether(scalar)
        : scalar.loops().containsAll(nest.ownLoops());
  }

  long count() {
    return dimensions.stream()
        .mapToLong(ScheduleTree.Strip::size)
        .reduce(1, (left, right) -> Math.min(left * right, Integer.MAX_VALUE));
  }
}
