package dev.stride.core.transform.flow;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.CFGEditor;
import org.jspecify.annotations.Nullable;

/** Folds phis of a single value, and merges a block into its only predecessor. */
record BlockMerging(BlockWorklist work) {

  boolean foldPhis(Block block) {
    boolean changed = false;
    for (Operation phi : Phis.of(block)) {
      Value only = phi.isAttached() ? onlyValue(phi) : null;
      if (only != null) {
        replace(phi, only);
        changed = true;
      }
    }
    return changed;
  }

  /** Returns the value that every edge brings, which dominates a reachable block, or null. */
  private @Nullable Value onlyValue(Operation phi) {
    Value only = null;
    for (int index = 0; index < phi.numOperands(); index++) {
      work.ir.budget().tick();
      Value value = phi.operand(index);
      if (value != phi.result() && only != null && value != only) {
        return null;
      }
      only = value == phi.result() ? only : value;
    }
    return only == null ? Constants.poison(work.ir, phi.result().type()) : only;
  }

  private void replace(Operation phi, Value value) {
    for (OpOperand use = phi.result().firstUse(); use != null; use = use.nextUse()) {
      work.revisit(use.owner().block());
    }
    work.rewriter.replaceOp(phi, value);
  }

  boolean mergeSuccessor(Block block) {
    Block successor = CFGEditor.jumpTarget(block);
    if (successor == null
        || successor == block
        || CFGEditor.singlePredecessor(successor) == null
        || successor.hasAddressTaken()
        || work.convergent.mustNotMerge(successor)) {
      return false;
    }
    Operation jump = block.terminator();
    work.report(CFGChange.MERGED, jump);
    foldPhis(successor);
    for (Block next : successor.terminator().successors()) {
      Phis.of(next).forEach(phi -> Phis.replaceIncomingBlock(phi, successor, block));
      work.revisit(next);
    }
    for (Operation op = successor.front(); op != null; op = successor.front()) {
      work.rewriter.moveBefore(jump, op);
    }
    work.rewriter.discard(jump);
    work.rewriter.erase(successor);
    return true;
  }
}
