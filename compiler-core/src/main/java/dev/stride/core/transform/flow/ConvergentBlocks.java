package dev.stride.core.transform.flow;

import dev.stride.core.dialect.llvm.instruction.Convergence;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Region;
import dev.stride.core.rewrite.CFGEditor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * The blocks in which convergent operations restrict {@link SimplifyCFG}. They are computed once,
 * and stay valid because no rule adds a block, or a path between two operations.
 */
final class ConvergentBlocks {
  private final Set<Block> withIntrinsic = new HashSet<>();
  private final Set<Block> reachingConvergent = new HashSet<>();

  ConvergentBlocks(Region body) {
    Deque<Block> pending = new ArrayDeque<>();
    body.forEachOperation(
        op -> {
          if (Convergence.mayBeConvergent(op)) {
            pending.add(op.block());
            if (Convergence.isEntryOrLoop(op)) {
              withIntrinsic.add(op.block());
            }
          }
        });
    while (!pending.isEmpty()) {
      Block block = pending.remove();
      if (reachingConvergent.add(block)) {
        CFGEditor.incomingEdges(block).forEach(edge -> pending.add(edge.source()));
      }
    }
  }

  /** Returns true if a block has a convergence intrinsic that must come first in it. */
  boolean mustNotMerge(Block block) {
    return withIntrinsic.contains(block);
  }

  /** Returns true if a convergent operation is reachable from a block. */
  boolean leadsToConvergent(Block block) {
    return reachingConvergent.contains(block);
  }
}
