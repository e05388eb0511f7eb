package dev.stride.core.math.set;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges pairs of basic sets whose union is defined by constraints that they already have. */
final class Coalescing {
  private Coalescing() {}

  static List<BasicSet> of(List<BasicSet> parts, WorkLimit limit) {
    List<BasicSet> kept = new ArrayList<>();
    for (BasicSet part : parts) {
      if (!part.isEmpty(limit)) {
        add(part.simplify(limit), kept, limit);
      }
    }
    return kept;
  }

  private static void add(BasicSet part, List<BasicSet> kept, WorkLimit limit) {
    for (int index = 0; index < kept.size(); index++) {
      BasicSet both = merge(kept.get(index), part, limit);
      if (both != null) {
        kept.remove(index);
        add(both, kept, limit);
        return;
      }
    }
    kept.add(part);
  }

  private static @Nullable BasicSet merge(BasicSet first, BasicSet other, WorkLimit limit) {
    BasicSet second = first.alignDivs(other);
    BasicSet space = new BasicSet(first.numDims(), second.divs(), List.of(), List.of());
    List<Row> shared = new ArrayList<>();
    List<Row> onlyFirst = partition(first.asInequalities(), second, shared, limit);
    if (onlyFirst.isEmpty()) {
      return first;
    }
    List<Row> onlySecond =
        partition(second.asInequalities(), space.intersect(first), shared, limit);
    BasicSet hull = new BasicSet(space.numDims(), space.divs(), List.of(), shared);
    for (Row one : onlyFirst) {
      for (Row another : onlySecond) {
        if (!hull.addComplement(one).implies(another, limit)) {
          return null;
        }
      }
    }
    return hull.simplify(limit);
  }

  /** Adds the rows that hold throughout {@code set} to {@code shared}, and returns the rest. */
  private static List<Row> partition(
      List<Row> rows, BasicSet set, List<Row> shared, WorkLimit limit) {
    List<Row> rest = new ArrayList<>();
    for (Row row : rows) {
      (set.implies(row, limit) ? shared : rest).add(row);
    }
    return rest;
  }
}
