package dev.stride.core.polyhedral.model;

import dev.stride.core.math.set.PresburgerSet;
import java.util.List;

/**
 * Pairs of instances of two statements that access the same element or scalar, at least one by a
 * write, with the source before the target.
 *
 * @param pairs a set over the source's counters and then the target's
 * @param readSubscripts those of the end that reads, or of the target if both write
 * @param hasEqualSubscripts whether both ends have the same subscripts in their own counters
 * @param isReduction whether both ends update one reduction, so that they may run in either order
 */
public record ScopDependence(
    Kind kind,
    ScopStmt source,
    ScopStmt target,
    Storage storage,
    PresburgerSet pairs,
    List<Subscript> readSubscripts,
    boolean hasEqualSubscripts,
    boolean isReduction) {
  /** Read after write, write after read, or write after write. */
  public enum Kind {
    RAW,
    WAR,
    WAW
  }
}
