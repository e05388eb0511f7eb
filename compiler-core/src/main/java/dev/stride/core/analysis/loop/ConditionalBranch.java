package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.math.DominatorTree;
import org.jspecify.annotations.Nullable;

/**
 * A terminator that goes one of two ways by a truth value, in either language.
 *
 * @param whenTrue null at the end of a region, which then goes on to its sibling
 * @param whenFalse likewise, where it ends the operation
 */
public record ConditionalBranch(
    Value condition, @Nullable Block whenTrue, @Nullable Block whenFalse) {
  public static @Nullable ConditionalBranch ending(Block block) {
    Operation last = block.last();
    Value condition = last == null ? null : BranchOpInterface.conditionOf(last);
    if (last == null || condition == null) {
      return null;
    } else if (last.successorCount() == 0) {
      return new ConditionalBranch(condition, null, null);
    }
    return last.successor(0) == last.successor(1)
        ? null
        : new ConditionalBranch(condition, last.successor(0), last.successor(1));
  }

  /**
   * Whether {@code target} is only ever first reached from {@code source}: its other edges in are
   * back edges.
   */
  static boolean isOnlyEntrance(Block source, Block target) {
    FlowGraph graph = source.region().graph();
    DominatorTree tree = graph.dominators();
    for (int index = 0; index < graph.predecessors().degree(target.index()); index++) {
      source.region().context().budget().tick();
      int predecessor = graph.predecessors().target(target.index(), index);
      if (predecessor != source.index()
          && tree.isReachable(predecessor)
          && !tree.dominates(target.index(), predecessor)) {
        return false;
      }
    }
    return true;
  }
}
