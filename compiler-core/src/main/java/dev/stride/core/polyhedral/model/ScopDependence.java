package dev.stride.core.polyhedral.model;

import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;

/**
 * Instances of two statements that touch the same element or slot, the source before the target.
 *
 * @param storage the base of an array, or a {@link ScalarSlot}
 * @param pairs over the source's counters and then the target's
 */
public record ScopDependence(
    Hazard hazard, ScopStmt source, ScopStmt target, Object storage, PresburgerSet pairs) {
  /** Which of the two write. */
  public enum Hazard {
    RAW,
    WAR,
    WAW
  }
}
