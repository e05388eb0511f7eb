package dev.stride.core.analysis.cfg;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Region;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Finds the blocks that control can reach from other blocks. */
public final class Reachability {
  private Reachability() {}

  /** Returns the blocks reachable from {@code pending}, which it empties. */
  public static Set<Block> from(Deque<Block> pending, Budget budget) {
    Set<Block> reached = new HashSet<>();
    while (!pending.isEmpty()) {
      Block block = pending.remove();
      budget.tick();
      if (reached.add(block)) {
        pending.addAll(block.terminator().successors());
      }
    }
    return reached;
  }

  /** Returns the blocks that are in or after an irreducible cycle: one with several entries. */
  public static Set<Block> fromIrreducibleCycles(Region region) {
    if (region.numBlocks() < 2) {
      return Set.of();
    }
    FlowGraph graph = region.cfg();
    BitSet seen = new BitSet();
    Deque<Block> pending = new ArrayDeque<>();
    for (Block block : graph.reversePostorder()) {
      seen.set(block.index());
      for (Block successor : block.terminator().successors()) {
        if (seen.get(successor.index())
            && !graph.dominators().dominates(successor.index(), block.index())) {
          pending.add(successor);
        }
      }
    }
    return from(pending, region.context().budget());
  }
}
