package dev.stride.core.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.Dereferenceability;
import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The blocks that {@link SimplifyCFG} has yet to visit, and the helpers that its rules share. */
final class BlockWorklist {
  final Region body;
  final PassContext context;
  final Context ir;
  final Rewriter rewriter;
  final CFGEditor editor;
  final OpBuilder builder;
  final Dereferenceability memory;
  final ConvergentBlocks convergent;

  private final Deque<Block> queue = new ArrayDeque<>();
  private final Set<Block> queued = new HashSet<>();
  private final Set<Block> headers = new HashSet<>();

  /** The index of each block in the reverse postorder at the start of the round. */
  private int[] rank = {};

  BlockWorklist(Region body, PassContext context) {
    this.body = body;
    this.context = context;
    this.ir = context.ir();
    this.rewriter = context.rewriter();
    this.editor = new CFGEditor(rewriter, this::revisit);
    this.builder = OpBuilder.llvm(rewriter);
    this.memory = new Dereferenceability(body.parentOp());
    this.convergent = new ConvergentBlocks(body);
  }

  void revisit(Block block) {
    if (queued.add(block)) {
      queue.add(block);
    }
  }

  /**
   * Applies the rules until none matches. Returns true if anything changed.
   *
   * @param lastResort a rule that is tried after the others, on later blocks first, so that an edge
   *     skips a chain of empty blocks in one step
   */
  boolean runRound(List<Predicate<Block>> rules, Predicate<Block> lastResort) {
    start();
    TreeSet<Block> settled =
        new TreeSet<>(Comparator.<Block>comparingInt(block -> rank[block.index()]));
    boolean changed = false;
    while (!queue.isEmpty() || !settled.isEmpty()) {
      while (!queue.isEmpty()) {
        Block block = queue.remove();
        queued.remove(block);
        changed |= apply(rules, block);
        settled.add(block);
      }
      while (!settled.isEmpty()) {
        Block block = requireNonNull(settled.pollLast());
        changed |= block.isAttached() && lastResort.test(block);
      }
    }
    return changed;
  }

  /** Queues the blocks in reverse postorder, and finds their ranks and the loop headers. */
  private void start() {
    queue.clear();
    queued.clear();
    headers.clear();
    rank = new int[body.cfg().size()];
    for (Block block : body.cfg().reversePostorder()) {
      rank[block.index()] = queue.size();
      revisit(block);
      block.terminator().successors().stream().filter(queued::contains).forEach(headers::add);
    }
  }

  private boolean apply(List<Predicate<Block>> rules, Block block) {
    boolean changed = false;
    for (int index = 0; index < rules.size() && block.isAttached(); index++) {
      ir.budget().tick();
      if (rules.get(index).test(block)) {
        changed = true;
        index = -1;
      }
    }
    // The rules for a branch inspect the blocks whose only predecessor it is.
    Block predecessor = changed && block.isAttached() ? CFGEditor.singlePredecessor(block) : null;
    if (predecessor != null) {
      revisit(predecessor);
    }
    return changed;
  }

  /** Returns true if the block is the target of a backedge. */
  boolean isHeader(Block block) {
    return headers.contains(block);
  }

  /** Returns true if an edge is a backedge. The answer is valid only during a round. */
  boolean isBackedge(Block source, Block target) {
    return isHeader(target) && rank[target.index()] <= rank[source.index()];
  }

  /**
   * Replaces a terminator with one that has a subset of its edges. Drops {@code !llvm.loop} if a
   * backedge is removed, because the metadata could then describe another loop.
   */
  void replaceTerminator(Block block, Operation replacement) {
    Operation old = block.terminator();
    if (CFGEditor.loopId(old) != null) {
      Set<Block> kept = new HashSet<>(replacement.successors());
      if (old.successors().stream()
          .anyMatch(target -> !kept.contains(target) && isBackedge(block, target))) {
        editor.setLoopId(old, null);
      }
    }
    editor.replaceTerminator(block, replacement);
  }

  /** Replaces a block's terminator with an unconditional branch to one of its successors. */
  void jumpTo(Block block, Block successor) {
    replaceTerminator(
        block,
        new Operation(ir, BranchOp.KIND).withLocOf(block.terminator()).setSuccessors(successor));
  }

  void markHeader(Block block) {
    headers.add(block);
  }

  void report(CFGChange change, Operation op) {
    context.countApplied(op, change.code(), change.message, op);
  }

  /** Returns a block's instructions but phis, debug records and terminator; null if too many. */
  @Nullable List<Operation> instructions(Block block, int max) {
    List<Operation> found = new ArrayList<>(0);
    for (Operation op = requireNonNull(block.front());
        op != block.back();
        op = requireNonNull(op.nextNode())) {
      ir.budget().tick();
      if (!op.hasTrait(Trait.PHI)
          && !op.hasTrait(Trait.DEBUG)
          && found.add(op)
          && found.size() > max) {
        return null;
      }
    }
    return found;
  }

  boolean isEmpty(Block block) {
    return block.firstNonPhiOrDbg() == block.back();
  }

  /** Hoists all but the terminator of a block without phis, so that it runs unconditionally. */
  void speculate(Block block, Operation successor) {
    for (Operation op = requireNonNull(block.front());
        op != block.back();
        op = requireNonNull(block.front())) {
      if (op.hasTrait(Trait.DEBUG)) {
        killVariable(op, successor);
        rewriter.discard(op);
      } else {
        Speculation.dropConditionalFacts(op);
        Speculation.dropLocation(op);
        rewriter.moveBefore(successor, op);
      }
    }
  }

  /** Inserts a poison copy of a debug record, so a debugger shows no value, not a wrong one. */
  void killVariable(Operation record, Operation successor) {
    if (record.kind() == DebugRecordOp.LABEL) {
      return;
    }
    Operation copy = record.cloneEmpty(ir);
    for (Value described : record.operands()) {
      boolean isAlloca =
          record.kind() == DebugRecordOp.DECLARE
              && Values.definedBy(described, AllocaOp.KIND) != null;
      copy.addOperand(isAlloca ? described : Constants.poison(ir, described.type()));
    }
    rewriter.insertBefore(successor, copy);
  }
}
