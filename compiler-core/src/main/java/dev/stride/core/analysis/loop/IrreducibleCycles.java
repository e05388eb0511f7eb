package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Region;
import dev.stride.core.support.IntList;
import java.util.BitSet;
import java.util.function.Predicate;

/** Finds the cycles that are no natural loops, because they have several entries. */
public final class IrreducibleCycles {
  private IrreducibleCycles() {}

  /**
   * A superset of the blocks on such a cycle: those that the target of its closing edge can reach.
   */
  public static Predicate<Block> irregularBlocks(Region region) {
    if (region.blockCount() < 2) {
      return block -> false;
    }
    FlowGraph graph = region.graph();
    BitSet seen = new BitSet();
    IntList pending = new IntList();
    for (Block block : graph.reversePostorder()) {
      seen.set(block.index());
      for (Block successor : block.terminator().successors()) {
        if (seen.get(successor.index())
            && !graph.dominators().dominates(successor.index(), block.index())) {
          pending.add(successor.index());
        }
      }
    }
    BitSet reached = new BitSet();
    while (!pending.isEmpty()) {
      int node = pending.removeLast();
      region.context().budget().tick();
      if (!reached.get(node)) {
        reached.set(node);
        graph
            .block(node)
            .terminator()
            .successors()
            .forEach(successor -> pending.add(successor.index()));
      }
    }
    return block -> reached.get(block.index());
  }
}
