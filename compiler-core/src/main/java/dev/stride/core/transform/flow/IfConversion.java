package dev.stride.core.transform.flow;

import static java.util.Objects.requireNonNullElse;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.llvm.instruction.Coroutines;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.CFGEditor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Speculates the arms of a small diamond or triangle, and turns its phis into selects. */
record IfConversion(BlockWorklist work) {
  private static final int MAX_INSTRUCTIONS = 4;
  private static final int MAX_SELECTS = 3;

  /** How many instructions a remark searches for one that cannot be speculated. */
  private static final int MAX_EXPLAINED = 32;

  /** A branch whose arms rejoin at once. In a triangle, one arm is the branch's own block. */
  private record Diamond(Operation branch, Block whenTrue, Block whenFalse, Block join) {
    Stream<Block> arms() {
      return Stream.of(whenTrue, whenFalse).filter(arm -> arm != branch.block());
    }

    List<Operation> differingPhis() {
      return Phis.of(join).stream()
          .filter(phi -> Phis.incomingValue(phi, whenTrue) != Phis.incomingValue(phi, whenFalse))
          .toList();
    }
  }

  boolean convert(Block block) {
    Diamond diamond = match(block);
    List<Operation> guarded = diamond == null ? null : guarded(diamond, MAX_INSTRUCTIONS);
    if (diamond == null
        || guarded == null
        || !guarded.stream().allMatch(op -> Speculation.isSafe(op, work.memory))
        || isCostly(diamond, guarded)) {
      return false;
    }
    work.report(CFGChange.FLATTENED, diamond.branch);
    List<Block> arms = diamond.arms().toList();
    arms.forEach(arm -> work.speculate(arm, diamond.branch));
    diamond.differingPhis().forEach(phi -> select(diamond, phi));
    work.jumpTo(block, arms.size() == 2 ? diamond.whenTrue : diamond.join);
    work.editor.erase(arms.stream().filter(arm -> arm.firstUse() == null).toList());
    work.revisit(diamond.join);
    return true;
  }

  /** Emits a remark on why a branch that chooses between values was not converted. */
  void explain(Block block) {
    Diamond diamond = match(block);
    if (diamond == null || diamond.differingPhis().isEmpty()) {
      return;
    }
    List<Operation> guarded = requireNonNullElse(guarded(diamond, MAX_EXPLAINED), List.of());
    for (Operation op : guarded) {
      if (!Speculation.isSafe(op, work.memory)) {
        work.context.declined(
            op,
            "not-speculatable",
            "the branch around this %s stays: it has effects, or may be undefined where the branch skips it",
            op);
        return;
      }
    }
    work.context.declined(
        diamond.branch,
        "too-costly",
        "this branch stays: it guards a division, more than %s instructions or more than %s values",
        MAX_INSTRUCTIONS,
        MAX_SELECTS);
  }

  private static @Nullable Diamond match(Block block) {
    Operation branch = block.terminator();
    if (!CFGEditor.isConditionalBranch(branch)
        || branch.successor(0) == branch.successor(1)
        || CFGEditor.loopId(branch) != null
        || Coroutines.branchesOnSuspend(branch)) {
      return null;
    }
    Block first = branch.successor(0);
    Block second = branch.successor(1);
    Block afterFirst = afterArm(first, block);
    Block afterSecond = afterArm(second, block);
    if (afterFirst == second) {
      return new Diamond(branch, first, block, second);
    } else if (afterSecond == first) {
      return new Diamond(branch, block, second, first);
    }
    return afterFirst != null && afterFirst == afterSecond
        ? new Diamond(branch, first, second, afterFirst)
        : null;
  }

  private static @Nullable Block afterArm(Block arm, Block head) {
    boolean isArm =
        arm != head
            && CFGEditor.singlePredecessor(arm) != null
            && !Phis.hasPhis(arm)
            && CFGEditor.loopId(arm.terminator()) == null;
    return isArm ? CFGEditor.jumpTarget(arm) : null;
  }

  private @Nullable List<Operation> guarded(Diamond diamond, int max) {
    List<Operation> guarded = new ArrayList<>();
    for (Block arm : diamond.arms().toList()) {
      List<Operation> own = work.instructions(arm, max - guarded.size());
      if (own == null) {
        return null;
      }
      guarded.addAll(own);
    }
    return guarded;
  }

  private static boolean isCostly(Diamond diamond, List<Operation> guarded) {
    return diamond.differingPhis().size() > MAX_SELECTS
        || guarded.stream().anyMatch(Speculation::isExpensive);
  }

  private void select(Diamond diamond, Operation phi) {
    Value whenTrue = Phis.incomingValue(phi, diamond.whenTrue);
    Value whenFalse = Phis.incomingValue(phi, diamond.whenFalse);
    OpResult select =
        work.builder.before(diamond.branch).select(diamond.branch.operand(0), whenTrue, whenFalse);
    select
        .owner()
        .setDiscardableAttrs(
            diamond.branch.discardableAttrs().stream()
                .filter(each -> each.name().is("prof") || each.name().is("unpredictable"))
                .toList());
    Name name = phi.result().name();
    select.setName(phi.numOperands() == 2 ? name : work.editor.derivedName(name, ".select"));
    Phis.setIncomingValue(phi, diamond.whenTrue, select);
    Phis.setIncomingValue(phi, diamond.whenFalse, select);
  }
}
