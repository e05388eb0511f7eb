package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.Cloner;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Unrolls one loop in LCSSA form, by peeling all its iterations but the last. The original blocks
 * become the last iteration, so debug records after the loop keep their meaning.
 */
final class LoopUnroller {
  private final List<Block> blocks;
  private final Set<Block> inLoop;
  private final Block header;
  private final Block counted;
  private final int trips;
  private final Rewriter rewriter;
  private final CFGEditor editor;

  /** The header is the first block, and {@code counted} leaves the loop in the last iteration. */
  LoopUnroller(List<Block> blocks, Block counted, int trips, PassContext context) {
    this.blocks = List.copyOf(blocks);
    this.inLoop = new HashSet<>(blocks);
    this.header = blocks.get(0);
    this.counted = counted;
    this.trips = trips;
    this.rewriter = context.rewriter();
    this.editor = new CFGEditor(rewriter, block -> {});
  }

  void run() {
    edgesToHeader(true).forEach(edge -> editor.setLoopId(edge.owner(), null));
    if (blocks.stream().anyMatch(block -> block != counted && isExiting(block))) {
      LoopFullUnroll.operationsIn(blocks).forEach(this::dropDebugUsesOutside);
    }
    int staying = inLoop.contains(counted.terminator().successor(0)) ? 0 : 1;
    for (int trip = 1; trip < trips; trip++) {
      peel(staying);
    }
    foldBranch(counted, 1 - staying);
    eraseRestOfLastIteration();
    foldPhis(header);
  }

  private boolean isExiting(Block block) {
    return !inLoop.containsAll(block.terminator().successors());
  }

  /** After an early exit, the values of the last iteration do not describe any variable. */
  private void dropDebugUsesOutside(Operation op) {
    for (OpOperand use = op.numResults() == 0 ? null : op.result().firstDebugUse(); use != null; ) {
      OpOperand next = use.nextUse();
      if (!inLoop.contains(use.owner().block())) {
        use.set(Constants.poison(rewriter.context(), op.result().type()));
      }
      use = next;
    }
  }

  private List<BlockOperand> edgesToHeader(boolean fromInside) {
    return CFGEditor.incomingEdges(header).stream()
        .filter(edge -> inLoop.contains(edge.source()) == fromInside)
        .toList();
  }

  private void peel(int staying) {
    List<BlockOperand> entries = edgesToHeader(false);
    IRMapping mapping = new IRMapping();
    Cloner cloner = new Cloner(OpBuilder.llvm(rewriter), mapping);
    cloner.renewScopesAndLoopIds(cloner.cloneBlocks(blocks, header.parent()));
    Block first = mapping.lookupOrDefault(header);
    blocks.forEach(block -> connectCopy(block, mapping));
    for (BlockOperand entry : entries) {
      // The copied phis have the entries for these edges already.
      Phis.of(header).forEach(phi -> Phis.removeIncoming(phi, entry.source()));
      rewriter.modify(() -> entry.owner().setSuccessor(entry.operandNumber(), first));
    }
    foldBranch(mapping.lookupOrDefault(counted), staying);
    foldPhis(first);
  }

  /** Leads a copy's backedges to the next iteration, and gives the phis of its exits entries. */
  private void connectCopy(Block block, IRMapping mapping) {
    Block copy = mapping.lookupOrDefault(block);
    for (BlockOperand edge : copy.terminator().blockOperands()) {
      Block target = block.terminator().successor(edge.operandNumber());
      Function<Operation, Value> incoming =
          phi -> mapping.lookupOrDefault(Phis.incomingValue(phi, block));
      if (target == header) {
        editor.redirect(edge, header, Lists.map(Phis.of(header), incoming));
      } else if (!inLoop.contains(target)) {
        Phis.of(target).forEach(phi -> Phis.addIncoming(phi, incoming.apply(phi), copy));
      }
    }
  }

  private void foldBranch(Block block, int successor) {
    Operation branch = block.terminator();
    Operation jump = new Operation(rewriter.context(), BranchOp.KIND).withLocOf(branch);
    editor.replaceTerminator(block, jump.setSuccessors(branch.successor(successor)));
  }

  private void foldPhis(Block block) {
    for (Operation phi : Phis.of(block)) {
      if (phi.numOperands() == 1) {
        rewriter.replaceOp(phi, List.of(phi.operand(0)));
      }
    }
  }

  private void eraseRestOfLastIteration() {
    Set<Block> dead = new LinkedHashSet<>(blocks);
    Deque<Block> pending = new ArrayDeque<>(List.of(header));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (dead.remove(block)) {
        pending.addAll(block.terminator().successors());
      }
    }
    // Unreachable code outside the loop may still branch to these blocks, so they are only emptied.
    dead.forEach(block -> editor.changeToUnreachable(requireNonNull(block.front())));
    dead.stream().filter(block -> block.firstUse() == null).forEach(rewriter::erase);
  }
}
