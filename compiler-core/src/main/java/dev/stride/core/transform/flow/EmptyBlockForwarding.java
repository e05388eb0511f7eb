package dev.stride.core.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.support.Lists;
import java.util.List;

/** Redirects edges past a block that computes nothing, to the successor that they would reach. */
record EmptyBlockForwarding(BlockWorklist work, boolean keepsLoops) {
  /** The number of incoming values that the phis of the successor may gain. */
  private static final int MAX_NEW_ENTRIES = 1000;

  /** Erases a block that has only phis and an unconditional branch. */
  boolean forward(Block block) {
    Block target = CFGEditor.jumpTarget(block);
    if (target == null
        || target == block
        || block.firstUse() == null
        || block.hasAddressTaken()
        || !work.isEmpty(block)) {
      return false;
    }
    List<BlockOperand> edges = CFGEditor.incomingEdges(block);
    boolean shapesLoop = edges.size() > 1 && (work.isHeader(block) || work.isHeader(target));
    // The shape of a loop determines which threads reconverge in each iteration.
    if ((shapesLoop && (keepsLoops || work.convergent.leadsToConvergent(block)))
        || isTooLarge(edges, target)
        || !hasOnlyForwardedPhis(block)
        || !edges.stream()
            .allMatch(edge -> canRedirect(edge, target) && keepsHints(edge, target))) {
      return false;
    }
    work.report(CFGChange.BYPASSED, block.terminator());
    if (work.isHeader(block)) {
      work.markHeader(target);
    }
    redirect(edges, target);
    work.editor.erase(List.of(block));
    return true;
  }

  /**
   * Returns true if each {@code !llvm.loop} describes the same cycles after an edge skips its
   * block. The block's metadata moves to the edge's branch, which has one node for all backedges.
   */
  private boolean keepsHints(BlockOperand edge, Block target) {
    Block block = edge.target();
    boolean isHinted = CFGEditor.loopId(block.terminator()) != null;
    if (CFGEditor.loopId(edge.owner()) != null) {
      return !isHinted && !work.isBackedge(block, target);
    }
    return !isHinted
        || edge.owner().successors().stream()
            .allMatch(other -> other == block || !work.isBackedge(edge.source(), other));
  }

  /**
   * Threads the edges that bring a constant past a block that only branches on a phi. It declines
   * before a convergent operation, which could observe that threads no longer reconverge there.
   */
  boolean thread(Block block) {
    Operation branch = block.terminator();
    Operation phi =
        CFGEditor.isConditionalBranch(branch)
            ? Values.definedBy(branch.operand(0), PhiOp.KIND)
            : null;
    if (phi == null
        || phi.block() != block
        || work.isHeader(block)
        || work.convergent.leadsToConvergent(block)
        || !work.isEmpty(block)
        || !hasOnlyForwardedPhis(block)) {
      return false;
    }
    boolean changed = false;
    for (int outcome = 0; outcome < 2; outcome++) {
      Block target = branch.successor(1 - outcome);
      int constant = outcome;
      List<BlockOperand> edges =
          CFGEditor.incomingEdges(block).stream()
              .filter(edge -> Values.is(Phis.incomingValue(phi, edge.source()), constant))
              .filter(edge -> canRedirect(edge, target))
              .toList();
      // Another backedge to a header would split its loop in two.
      if (!edges.isEmpty()
          && !work.isHeader(target)
          && target != block
          && !isTooLarge(edges, target)) {
        work.report(CFGChange.THREADED, branch);
        redirect(edges, target);
        changed = true;
      }
    }
    return changed;
  }

  private static boolean isTooLarge(List<BlockOperand> edges, Block target) {
    // The incoming values of the block's own phis only move, so they are subtracted.
    return (edges.size() - 1L) * (Phis.of(target).size() - Phis.of(edges.get(0).target()).size())
        > MAX_NEW_ENTRIES;
  }

  /** Returns true if the block's phis are used only by its terminator and on its outgoing edges. */
  private boolean hasOnlyForwardedPhis(Block block) {
    for (Operation phi : Phis.of(block)) {
      for (OpOperand use = phi.result().firstUse(); use != null; use = use.nextUse()) {
        work.ir.budget().tick();
        if (Phis.useBlock(use) != block) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns true if an edge can move. An existing edge to the target must bring equal values. */
  private static boolean canRedirect(BlockOperand edge, Block target) {
    return CFGEditor.canRedirect(edge) && Lists.all(Phis.of(target), phi -> agrees(edge, phi));
  }

  private static boolean agrees(BlockOperand edge, Operation phi) {
    Value direct = Phis.findIncomingValue(phi, edge.source());
    return direct == null || direct == valueThrough(edge, phi);
  }

  private static Value valueThrough(BlockOperand edge, Operation phi) {
    Value value = Phis.incomingValue(phi, edge.target());
    Operation own = Values.definedBy(value, PhiOp.KIND);
    return own != null && own.block() == edge.target()
        ? Phis.incomingValue(own, edge.source())
        : value;
  }

  private void redirect(List<BlockOperand> edges, Block target) {
    Block block = edges.get(0).target();
    killVariables(block, target);
    MDNode hints =
        CFGEditor.jumpTarget(block) == null ? null : CFGEditor.loopId(block.terminator());
    for (BlockOperand edge : edges) {
      if (hints != null) {
        work.editor.setLoopId(edge.owner(), hints);
      }
      work.editor.redirect(
          edge, target, Lists.map(Phis.of(target), phi -> valueThrough(edge, phi)));
    }
  }

  /** Marks the block's variables unknown. The target's own records follow, and override that. */
  private void killVariables(Block block, Block target) {
    Operation start = Phis.firstNonPhi(target);
    for (Operation op = Phis.firstNonPhi(block);
        op.hasTrait(Trait.DEBUG);
        op = requireNonNull(op.nextNode())) {
      work.killVariable(op, start);
    }
  }
}
