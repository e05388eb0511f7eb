package dev.stride.core.math.set;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges pairs of basic sets whose union is defined by constraints that they already have. */
final class Coalescing {
  private Coalescing() {}

  static List<BasicSet> of(List<BasicSet> parts, WorkLimit steps) {
    List<BasicSet> kept = new ArrayList<>();
    for (BasicSet part : parts) {
      if (!part.isEmpty(steps)) {
        add(part.simplified(steps), kept, steps);
      }
    }
    return kept;
  }

  private static void add(BasicSet part, List<BasicSet> kept, WorkLimit steps) {
    for (int index = 0; index < kept.size(); index++) {
      BasicSet both = join(kept.get(index), part, steps);
      if (both != null) {
        kept.remove(index);
        add(both, kept, steps);
        return;
      }
    }
    kept.add(part);
  }

  private static @Nullable BasicSet join(BasicSet first, BasicSet other, WorkLimit steps) {
    BasicSet second = first.after(other);
    BasicSet host = new BasicSet(first.dimensions(), second.quotients(), List.of(), List.of());
    List<Row> shared = new ArrayList<>();
    List<Row> onlyFirst = divide(first.asInequalities(), second, shared, steps);
    if (onlyFirst.isEmpty()) {
      return first;
    }
    List<Row> onlySecond = divide(second.asInequalities(), host.intersect(first), shared, steps);
    BasicSet hull = new BasicSet(host.dimensions(), host.quotients(), List.of(), shared);
    for (Row one : onlyFirst) {
      for (Row another : onlySecond) {
        if (!hull.whereNegative(one).implies(another, steps)) {
          return null;
        }
      }
    }
    return hull.simplified(steps);
  }

  /** Adds the rows that hold throughout {@code set} to {@code shared}, and returns the rest. */
  private static List<Row> divide(List<Row> rows, BasicSet set, List<Row> shared, WorkLimit steps) {
    List<Row> rest = new ArrayList<>();
    for (Row row : rows) {
      (set.implies(row, steps) ? shared : rest).add(row);
    }
    return rest;
  }
}
