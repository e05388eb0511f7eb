package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.math.DominatorTree;
import org.jspecify.annotations.Nullable;

/** A two-way branch. The successors are null if the terminator continues or ends a loop op. */
public record ConditionalBranch(
    Value condition, @Nullable Block whenTrue, @Nullable Block whenFalse) {
  /** Returns the block's terminator as a branch to two different places, or null. */
  public static @Nullable ConditionalBranch of(Block block) {
    Operation last = block.back();
    Value condition = last == null ? null : BranchOpInterface.conditionOf(last);
    if (last == null || condition == null) {
      return null;
    } else if (last.numSuccessors() == 0) {
      return new ConditionalBranch(condition, null, null);
    }
    return last.successor(0) == last.successor(1)
        ? null
        : new ConditionalBranch(condition, last.successor(0), last.successor(1));
  }

  /** Returns true if all edges into {@code target} are from {@code source} or are back edges. */
  static boolean edgeDominates(Block source, Block target) {
    FlowGraph graph = source.parent().cfg();
    DominatorTree tree = graph.dominators();
    for (int index = 0; index < graph.predecessors().degree(target.index()); index++) {
      source.parent().context().budget().tick();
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
