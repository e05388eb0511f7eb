package dev.stride.core.transform.loop;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.OpBuilder;
import java.util.List;

/** Sinks instructions that are used only after a loop into its exit block, if it has just one. */
record Sinking(LoopMemoryInfo info, PassContext context) {

  void run() {
    for (Loop loop : info.loops.all()) {
      List<Block> exits = info.exitBlocks(loop);
      // After a coroutine has suspended, the operands can no longer be read from its frame.
      if (exits.size() == 1
          && info.of(loop).suspending == null
          && CFGEditor.singlePredecessor(exits.get(0)) != null) {
        sinkAll(loop, exits.get(0));
      }
    }
  }

  /** Sinks users before their operands, so that whole chains move. */
  private void sinkAll(Loop loop, Block exit) {
    Operation successor = LoopMemoryInfo.insertionPoint(exit);
    for (int index = loop.ownBlocks().size() - 1; index >= 0; index--) {
      Operation op = loop.ownBlocks().get(index).terminator().prevNode();
      while (op != null) {
        Operation previous = op.prevNode();
        if (isOnlyUsedAfter(op, loop, exit)) {
          successor = sink(op, loop, successor);
        }
        op = previous;
      }
    }
  }

  private boolean isOnlyUsedAfter(Operation op, Loop loop, Block exit) {
    context.ir().budget().tick();
    if (!op.hasUses()
        || op.kind() instanceof CallOp
        || op.kind().effects(op) != Effect.NONE
        || !Hoisting.isMovable(op)) {
      return false;
    }
    for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
      context.ir().budget().tick();
      if (use.owner().block() != exit && info.contains(loop, Phis.useBlock(use))) {
        return false;
      }
    }
    return info.body.cfg().dominators().dominates(op.block().index(), exit.index());
  }

  /** Sinks a copy and erases the original, so that debug records in the loop are salvaged. */
  private Operation sink(Operation op, Loop loop, Operation successor) {
    context.countApplied(
        op, LICM.SUNK, "moved this %s after the loop, since only its last result is used", op);
    Operation copy = OpBuilder.llvm(context.rewriter()).before(successor).clone(op, op.operands());
    for (OpOperand use = op.result().firstUse(); use != null; use = op.result().firstUse()) {
      if (use.owner().hasTrait(Trait.PHI) && use.owner().block() == copy.block()) {
        context.rewriter().replaceOp(use.owner(), copy.result());
      } else {
        use.set(copy.result());
      }
    }
    for (OpOperand use = op.result().firstDebugUse(); use != null; ) {
      OpOperand next = use.nextUse();
      if (!info.contains(loop, use.owner().block())) {
        use.set(copy.result());
      }
      use = next;
    }
    context.rewriter().erase(op);
    return copy;
  }
}
