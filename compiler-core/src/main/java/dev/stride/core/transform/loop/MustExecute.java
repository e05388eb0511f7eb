package dev.stride.core.transform.loop;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.rewrite.CFGEditor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The operations that are guaranteed to execute when a loop is entered, like LLVM's {@code
 * LoopSafetyInfo}. They end at the first exit that the start values do not rule out, inner loop, or
 * call that may not return.
 */
final class MustExecute {
  private final Loop loop;
  private final Block preheader;
  private final Set<Block> executed = new HashSet<>();
  private @Nullable Operation barrier;

  /** The targets of the edges followed so far. If there is only one, it must execute. */
  private final Set<Block> frontier = new HashSet<>();

  MustExecute(Loop loop, Block preheader) {
    this.loop = loop;
    this.preheader = preheader;
    frontier.add(loop.header());
    for (Block block : loop.ownBlocks()) {
      if (barrier == null && frontier.remove(block)) {
        visit(block);
      }
    }
  }

  private void visit(Block block) {
    if (frontier.isEmpty()) {
      executed.add(block);
    }
    for (Operation op = block.front(); op != null && barrier == null; op = op.nextNode()) {
      block.parent().context().budget().tick();
      barrier = (op.kind().effects(op) & Effect.DIVERGE) != 0 ? op : null;
    }
    Operation last = block.terminator();
    Boolean outcome = CFGEditor.isConditionalBranch(last) ? initialOutcome(last.operand(0)) : null;
    frontier.addAll(outcome == null ? last.successors() : List.of(last.successor(outcome ? 0 : 1)));
  }

  private @Nullable Boolean initialOutcome(Value condition) {
    Operation test = Values.definedBy(condition, CompareOp.ICMP);
    if (test != null
        && initial(test.operand(0)).constantValue() instanceof IntegerAttribute left
        && initial(test.operand(1)).constantValue() instanceof IntegerAttribute right) {
      return ((ICmpPredicate) test.properties()).holds(left, right);
    }
    return null;
  }

  private Value initial(Value value) {
    Operation phi = Values.definedBy(value, PhiOp.KIND);
    return phi != null && phi.block() == loop.header() ? Phis.incomingValue(phi, preheader) : value;
  }

  boolean reaches(Operation op) {
    return executed.contains(op.block())
        && (barrier == null || barrier.block() != op.block() || op.isBeforeInBlock(barrier));
  }
}
