package dev.stride.core.transform.flow;

import dev.stride.core.analysis.value.ImpliedConditions;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.Coroutines;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.dialect.llvm.metadata.BranchWeights;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.transform.simplify.InstSimplifier;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Removes dead and redundant edges of a terminator, like {@code ConstantFoldTerminator}. */
record BranchFolding(BlockWorklist work, UnreachableBlocks unreachable, InstSimplifier simplifier) {
  /** How many dominating branches are searched for one that implies the condition. */
  private static final int MAX_DEPTH = 4;

  boolean fold(Block block) {
    Operation op = block.terminator();
    if (!CFGEditor.isConditionalBranch(op) && op.kind() != SwitchOp.KIND) {
      return false;
    }
    Block taken = knownSuccessor(op);
    if (taken != null) {
      work.report(CFGChange.FOLDED, op);
      work.jumpTo(block, taken);
      return true;
    }
    return op.kind() == SwitchOp.KIND && (dropCases(op) || turnIntoBranch(op));
  }

  private @Nullable Block knownSuccessor(Operation op) {
    Value condition = foldConstants(op.operand(0));
    if (op.successors().stream().allMatch(successor -> successor == op.successor(0))) {
      return op.successor(0);
    }
    if (!(condition.constantValue() instanceof IntegerAttribute number)) {
      Boolean implied =
          op.kind() == BranchOp.KIND ? impliedByPredecessors(condition, op.block()) : null;
      return implied == null ? null : op.successor(implied ? 0 : 1);
    }
    if (op.kind() == BranchOp.KIND) {
      return op.successor(number.is(0) ? 1 : 0);
    }
    return op.successor(
        IntStream.range(1, op.numOperands())
            .filter(index -> number.equals(op.operand(index).constantValue()))
            .findFirst()
            .orElse(0));
  }

  /** Folds a condition with constant operands, which folding a phi often leaves behind. */
  private Value foldConstants(Value condition) {
    Operation op = condition.definingOp();
    if (op == null
        || op.hasTrait(Trait.PHI)
        || op.operands().stream().anyMatch(LocalValue.class::isInstance)) {
      return condition;
    }
    return Objects.requireNonNullElse(simplifier.simplify(op), condition);
  }

  private static @Nullable Boolean impliedByPredecessors(Value condition, Block start) {
    Block block = start;
    for (int step = 0; step < MAX_DEPTH && block != null; step++) {
      Boolean implied = ImpliedConditions.onEntry(condition, block);
      if (implied != null) {
        return implied;
      }
      block = CFGEditor.singlePredecessor(block);
    }
    return null;
  }

  /** Removes the cases that lead to the default destination or to {@code unreachable}. */
  private boolean dropCases(Operation op) {
    work.ir.budget().tick(op.numSuccessors());
    Predicate<Block> isNeeded =
        target -> target != op.successor(0) && !unreachable.endsInUnreachable(target);
    List<Integer> kept =
        IntStream.range(0, op.numSuccessors())
            .filter(index -> index == 0 || isNeeded.test(op.successor(index)))
            .boxed()
            .toList();
    if (kept.size() == op.numSuccessors()) {
      return false;
    }
    work.report(CFGChange.FOLDED, op);
    Operation smaller =
        new Operation(work.ir, SwitchOp.KIND)
            .withLocOf(op)
            .setOperands(kept.stream().map(op::operand).toList());
    BranchWeights.set(work.ir, smaller, op, weightsOf(op, kept));
    work.replaceTerminator(
        op.block(), smaller.setSuccessors(kept.stream().map(op::successor).toList()));
    return true;
  }

  /** Returns the kept weights. The default gains those of the cases that shared its target. */
  private static double[] weightsOf(Operation op, List<Integer> kept) {
    double[] weights = BranchWeights.of(op);
    for (int index = 1; index < weights.length; index++) {
      weights[0] += op.successor(index) == op.successor(0) ? weights[index] : 0;
    }
    return kept.stream().mapToDouble(index -> weights[index]).toArray();
  }

  private boolean turnIntoBranch(Operation op) {
    // Coroutine splitting recognises a suspend point by its switch.
    if (op.numSuccessors() != 2 || Coroutines.branchesOnSuspend(op)) {
      return false;
    }
    work.report(CFGChange.FOLDED, op);
    Value compare = work.builder.before(op).icmp(ICmpPredicate.EQ, op.operand(0), op.operand(1));
    Operation branch =
        new Operation(work.ir, BranchOp.KIND)
            .withLocOf(op)
            .setOperands(compare)
            .setSuccessors(op.successor(1), op.successor(0));
    double[] weights = BranchWeights.of(op);
    BranchWeights.set(work.ir, branch, op, weights[1], weights[0]);
    work.replaceTerminator(op.block(), branch);
    return true;
  }
}
