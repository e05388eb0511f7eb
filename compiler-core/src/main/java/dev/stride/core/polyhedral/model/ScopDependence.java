package dev.stride.core.polyhedral.model;

import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.set.PresburgerSet;

/**
 * Pairs of instances of two statements that access the same element or scalar, at least one by a
 * write, with the source before the target.
 *
 * @param pairs a set over the source's counters and then the target's
 */
public record ScopDependence(
    Kind kind, ScopStmt source, ScopStmt target, Storage storage, PresburgerSet pairs) {
  /** Read after write, write after read, or write after write. */
  public enum Kind {
    RAW,
    WAR,
    WAW
  }

  /** Returns true if both ends update one reduction, so that they may run in either order. */
  public boolean isReduction() {
    if (!(storage instanceof Scalar scalar)) {
      return false;
    }
    IntegerOperator operator = source.scalars().reductions().get(scalar);
    return operator != null && operator == target.scalars().reductions().get(scalar);
  }
}
