package dev.stride.core.analysis.polyhedral;

import dev.stride.core.analysis.scop.Passage;
import dev.stride.core.analysis.scop.Touch;
import dev.stride.core.math.set.PresburgerSet;
import java.util.List;

/**
 * A passage that touches memory or a slot, and the counters for which it runs.
 *
 * @param number its place among the statements of its region, in the order of the source
 * @param depth how many counters it has
 * @param iterations a point for each iteration of each loop around it, whether the statement runs
 *     in that or not. The counters of deeper loops are 0 there.
 */
public record Statement(
    int number,
    Passage passage,
    int depth,
    PresburgerSet domain,
    PresburgerSet iterations,
    List<ElementUse> accesses,
    ScalarFlow.Traffic scalars) {
  /** What an access does. */
  public enum Mode {
    READ,
    MUST_WRITE,
    /** In a subregion, under a branch. */
    MAY_WRITE
  }

  /** An access to the array with a base. */
  public record ElementUse(Mode mode, Touch touch, List<Subscript> subscripts) {}
}
