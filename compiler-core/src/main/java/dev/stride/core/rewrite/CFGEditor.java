package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.Convergence;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Edits the CFG of an LLVM function and keeps its phis valid, like LLVM's BasicBlockUtils. */
public final class CFGEditor {
  private static final String LOOP_HINTS = "llvm.loop";

  private final Context ir;
  private final Rewriter rewriter;
  private final Consumer<Block> listener;

  /** Creates an editor that tells the listener of blocks whose edges or operations it changes. */
  public CFGEditor(Rewriter rewriter, Consumer<Block> listener) {
    this.ir = rewriter.context();
    this.rewriter = rewriter;
    this.listener = listener;
  }

  /** Returns a copy of the edges into a block, the oldest first. */
  public static List<BlockOperand> incomingEdges(Block block) {
    List<BlockOperand> edges = new ArrayList<>(2);
    for (BlockOperand edge = block.firstUse(); edge != null; edge = edge.nextUse()) {
      edges.add(edge);
    }
    block.parent().context().budget().tick(edges.size());
    Collections.reverse(edges);
    return edges;
  }

  /** Returns the source of the block's incoming edge, or null unless there is exactly one. */
  public static @Nullable Block singlePredecessor(Block block) {
    BlockOperand edge = block.firstUse();
    return edge == null || edge.nextUse() != null ? null : edge.source();
  }

  /** Returns the successor of a block that ends in an unconditional branch, or else null. */
  public static @Nullable Block jumpTarget(Block block) {
    Operation terminator = block.terminator();
    return terminator.kind() == BranchOp.KIND && terminator.numOperands() == 0
        ? terminator.successor(0)
        : null;
  }

  public static boolean isConditionalBranch(Operation op) {
    return op.kind() == BranchOp.KIND && op.numOperands() == 1;
  }

  /** Returns false for an edge that depends on a block's address or belongs to a funclet. */
  public static boolean canRedirect(BlockOperand edge) {
    OpKind kind = edge.owner().kind();
    return kind == BranchOp.KIND || kind == SwitchOp.KIND || kind == CallOp.INVOKE;
  }

  /** Returns the stem with a suffix, or null if there is no stem, so that unnamed stays unnamed. */
  public @Nullable Name derivedName(@Nullable Name stem, String suffix) {
    return stem == null ? null : ir.names().withSuffix(stem, suffix);
  }

  /** Replaces a terminator by one with a subset of its edges, and erases what becomes dead. */
  public void replaceTerminator(Block block, Operation replacement) {
    Operation old = block.terminator();
    Map<Block, Integer> kept = new HashMap<>();
    replacement.successors().forEach(successor -> kept.merge(successor, 1, Integer::sum));
    for (Block successor : old.successors()) {
      if (kept.merge(successor, -1, Integer::sum) < 0) {
        dropEntries(successor, block);
      }
    }
    if (replacement.numSuccessors() > 0) {
      setLoopId(replacement, loopId(old));
    }
    List<Value> operands = old.operands();
    rewriter.insertBefore(old, replacement);
    rewriter.erase(old);
    operands.forEach(this::eraseIfDead);
    listener.accept(block);
  }

  private void dropEntries(Block target, Block source) {
    Phis.of(target).forEach(phi -> Phis.removeIncoming(phi, source));
    listener.accept(target);
  }

  /** Points an edge at another block, whose phis get the given incoming values, in order. */
  public void redirect(BlockOperand edge, Block target, List<Value> values) {
    Block source = edge.source();
    dropEntries(edge.target(), source);
    List<Operation> phis = Phis.of(target);
    for (int index = 0; index < phis.size(); index++) {
      Phis.addIncoming(phis.get(index), values.get(index), source);
    }
    rewriter.modify(() -> edge.owner().setSuccessor(edge.operandNumber(), target));
    listener.accept(source);
    listener.accept(target);
  }

  /**
   * Moves an operation and the rest of its block into a new block, and returns that. The old block
   * is left without a terminator, and keeps the operations that may not leave it.
   */
  public Block splitBlock(Operation first, @Nullable Name name) {
    Block head = first.block();
    Block tail = Block.named(ir, name);
    head.parent().insertAfter(head, tail);
    for (Block successor : head.terminator().successors()) {
      Phis.of(successor).forEach(phi -> Phis.replaceIncomingBlock(phi, head, tail));
    }
    boolean isEntry = head == head.parent().entry();
    for (Operation op = first; op != null; ) {
      Operation next = op.nextNode();
      if (!(isEntry && belongsInEntry(op)) && !Convergence.isEntryOrLoop(op)) {
        rewriter.moveToEnd(tail, op);
      }
      op = next;
    }
    return tail;
  }

  /**
   * Returns true if an instruction of the entry block must stay there. Elsewhere an alloca of fixed
   * size would not be part of the frame, and LLVM allows these intrinsics in no other block.
   */
  public static boolean belongsInEntry(Operation op) {
    return (op.kind() == AllocaOp.KIND
            && !op.hasFlag(Flags.INALLOCA)
            && op.operands().stream().allMatch(Constant.class::isInstance))
        || Calls.isCallTo(op, "llvm.localescape")
        || Calls.isCallTo(op, "llvm.experimental.convergence.entry")
        || (Calls.isCallTo(op, "llvm.gcroot") && isInFrame(op.operand(1)));
  }

  private static boolean isInFrame(Value address) {
    Operation definition = address.definingOp();
    return definition != null && belongsInEntry(definition);
  }

  /** Replaces an operation and the rest of its block with {@code unreachable}. */
  public void changeToUnreachable(Operation first) {
    Block block = first.block();
    Operation end = new Operation(ir, ExitOp.UNREACHABLE).withLocOf(first);
    rewriter.insertBefore(first, end);
    block.terminator().successors().forEach(successor -> dropEntries(successor, block));
    while (block.back() != end) {
      destroy(block.terminator());
    }
    listener.accept(block);
  }

  /** Erases unreachable blocks. A block whose address is taken is only emptied. */
  public void erase(List<Block> blocks) {
    blocks.forEach(block -> changeToUnreachable(requireNonNull(block.front())));
    blocks.stream().filter(block -> !block.hasAddressTaken()).forEach(rewriter::erase);
  }

  /** Erases an operation that never runs, and replaces its uses with poison. */
  private void destroy(Operation op) {
    if (op.numResults() > 0) {
      rewriter.replaceAllUses(op.result(), Constants.poison(ir, op.result().type()));
    }
    rewriter.discard(op);
  }

  /** Erases the definition of a value if it is dead, and then those of its operands likewise. */
  public void eraseIfDead(Value value) {
    Deque<Value> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Operation op = pending.pop().definingOp();
      if (op != null && op.isAttached() && !op.hasUses() && op.kind().wouldBeTriviallyDead(op)) {
        pending.addAll(op.operands());
        listener.accept(op.block());
        rewriter.erase(op);
      }
    }
  }

  /** Returns the {@code !llvm.loop} metadata of a latch's terminator, or null. */
  public static @Nullable MDNode loopId(Operation terminator) {
    return Attachments.find(terminator, LOOP_HINTS);
  }

  public void setLoopId(Operation terminator, @Nullable MDNode hints) {
    Attachments.set(terminator, ir.names().intern(LOOP_HINTS), hints);
  }
}
