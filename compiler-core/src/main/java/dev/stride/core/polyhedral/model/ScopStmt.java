package dev.stride.core.polyhedral.model;

import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.extract.llvm.ScalarFlow;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import java.util.List;

/**
 * A passage that touches memory or a slot, and the counters for which it runs.
 *
 * @param number its place among the statements of its region, in the order of the source
 * @param depth how many counters it has
 * @param iterations a point for each iteration of each loop around it, whether the statement runs
 *     in that or not. The counters of deeper loops are 0 there.
 */
public record ScopStmt(
    int number,
    StmtBody passage,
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
  public record ElementUse(Mode mode, MemoryOperand touch, List<Subscript> subscripts) {}
}
