package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import java.util.function.Predicate;

/** Sums up the operations inside an op's regions, like MLIR's {@code RecursiveMemoryEffects}. */
public final class RecursiveEffects {
  private RecursiveEffects() {}

  /** Returns the union of the nested effects. A cycle of blocks counts as possibly endless. */
  public static int of(Operation op) {
    int[] effects = {Effect.NONE};
    Predicate<Operation> accumulate =
        inner -> {
          effects[0] |= inner.kind().effects(inner);
          effects[0] |= branchesBack(inner) ? Effect.DIVERGE : Effect.NONE;
          return (effects[0] & Effect.WRITE) == 0;
        };
    // The walk stops at the first write, because callers then assume the worst anyway.
    return allInside(op, accumulate) ? effects[0] : Effect.ANY;
  }

  /** Returns true for a branch to its own or an earlier block, which every cycle contains. */
  private static boolean branchesBack(Operation op) {
    return op.numSuccessors() > 0
        && op.successors().stream().anyMatch(target -> target.index() <= op.block().index());
  }

  public static boolean areSpeculatable(Operation op) {
    return allInside(op, inner -> inner.kind().isSpeculatable(inner));
  }

  private static boolean allInside(Operation op, Predicate<Operation> test) {
    for (Region region : op.regions()) {
      for (Block block = region.front(); block != null; block = block.nextNode()) {
        for (Operation inner = block.front(); inner != null; inner = inner.nextNode()) {
          region.context().budget().tick();
          if (!test.test(inner)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
