package dev.stride.core.transform.flow;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.Coroutines;
import dev.stride.core.dialect.llvm.metadata.BranchWeights;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.rewrite.CFGEditor;
import java.util.List;

/**
 * Merges two branches with a common destination, like LLVM's {@code foldBranchToCommonDest}.
 *
 * <pre>
 * before:       br i1 %a, label %next, label %no      after: %both = select i1 %a, i1 %b, i1 false
 *         next: br i1 %b, label %yes, label %no              br i1 %both, label %yes, label %no
 * </pre>
 *
 * <p>Unlike {@code and}, the select ignores poison in a condition that was not evaluated.
 */
record CommonDestFolding(BlockWorklist work, int bonus) {

  boolean combine(Block block) {
    Operation first = block.terminator();
    return CFGEditor.isConditionalBranch(first) && (combine(first, 0) || combine(first, 1));
  }

  private boolean combine(Operation first, int edge) {
    Block next = first.successor(edge);
    Block commonDest = first.successor(1 - edge);
    Operation second = next.terminator();
    if (next == first.block()
        || CFGEditor.singlePredecessor(next) == null
        || !CFGEditor.isConditionalBranch(second)
        || Phis.hasPhis(next)
        || (second.successor(0) == commonDest) == (second.successor(1) == commonDest)
        || CFGEditor.loopId(first) != null
        || (CFGEditor.loopId(second) != null && work.isBackedge(next, commonDest))
        || Coroutines.branchesOnSuspend(first)
        || !isCheap(next)
        || !Phis.of(commonDest).stream()
            .allMatch(
                phi -> Phis.incomingValue(phi, first.block()) == Phis.incomingValue(phi, next))) {
      return false;
    }
    work.report(CFGChange.COMBINED, second);
    work.speculate(next, first);
    Value condition =
        combineConditions(first, edge == 0, second.operand(0), second.successor(0) == commonDest);
    Operation both =
        new Operation(work.ir, BranchOp.KIND)
            .withLocOf(second)
            .setOperands(condition)
            .setSuccessors(second.successors());
    BranchWeights.set(
        work.ir,
        both,
        BranchWeights.hasWeights(second) ? second : first,
        weights(first, edge, second));
    work.replaceTerminator(next, both);
    work.jumpTo(first.block(), next);
    return true;
  }

  /** Combines the weights. The common destination is reached from either of the branches. */
  private static double[] weights(Operation first, int edge, Operation second) {
    double[] outer = BranchWeights.of(first);
    double[] inner = BranchWeights.of(second);
    double[] weights = {outer[edge] * inner[0], outer[edge] * inner[1]};
    weights[second.successor(0) == first.successor(1 - edge) ? 0 : 1] +=
        outer[1 - edge] * (inner[0] + inner[1]);
    return weights;
  }

  private boolean isCheap(Block block) {
    List<Operation> guarded = work.instructions(block, bonus + 1);
    return guarded != null
        && guarded.stream()
            .allMatch(op -> Speculation.isSafe(op, work.memory) && !Speculation.isExpensive(op));
  }

  /** Builds {@code first == reaches ? second : otherwise}, on the first branch's condition. */
  private Value combineConditions(
      Operation first, boolean reaches, Value second, boolean otherwise) {
    Value condition = first.operand(0);
    // Prefer "a ? b : false" and "a ? true : b", the forms that analyses recognise.
    boolean secondIfTrue = (reaches == otherwise && invert(condition)) ? !reaches : reaches;
    Value constant = work.ir.constant(IntegerAttribute.of(otherwise));
    OpResult select =
        work.builder
            .before(first)
            .select(condition, secondIfTrue ? second : constant, secondIfTrue ? constant : second);
    select.setName(first.block().name() == null ? null : work.ir.names().intern("or.cond"));
    return select;
  }

  private boolean invert(Value condition) {
    Operation compare = Values.definedBy(condition, CompareOp.ICMP);
    if (compare == null
        || !compare.result().hasOneUse()
        || compare.result().firstDebugUse() != null) {
      return false;
    }
    work.rewriter.modify(
        () -> compare.setProperties(((ICmpPredicate) compare.properties()).inverse()));
    return true;
  }
}
