package dev.stride.core.transform.access;

import dev.stride.core.analysis.access.AccessedAddress;
import dev.stride.core.analysis.access.SelectCondition;
import dev.stride.core.analysis.access.SelectedAddress;
import dev.stride.core.analysis.access.SplitPlan;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.instruction.Poison;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.OpBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Splits the accesses of an LLVM IR function, with a diamond of blocks for each select. */
final class DiamondSplitter {
  /** Limits the depth of the search for {@code undef}, and the operands of each operation in it. */
  private static final int MAX_SEARCH = 4;

  private record Split(Operation access, SplitPlan plan) {}

  private final PassContext context;
  private final Context ir;
  private final CFGEditor editor;
  private final OpBuilder builder;
  private final AccessSplitter shared;
  private final List<Split> splits = new ArrayList<>();

  private DiamondSplitter(Operation function, PassContext context) {
    this.context = context;
    this.ir = context.ir();
    this.editor = new CFGEditor(context.rewriter(), block -> {});
    this.builder = OpBuilder.llvm(context.rewriter());
    this.shared = new AccessSplitter(function, context);
  }

  /**
   * Plans everything first, while dominance is known. The edits then go backwards, so that each
   * operation changes its block once, and no plan names a load that has been replaced.
   */
  static void run(Operation function, PassContext context) {
    DiamondSplitter splitter = new DiamondSplitter(function, context);
    splitter.shared.forEachAccess(splitter::plan);
    for (int index = splitter.splits.size() - 1; index >= 0; index--) {
      splitter.apply(splitter.splits.get(index));
    }
    if (!splitter.splits.isEmpty()) {
      splitter.shared.cleanup.sweep(function);
    }
  }

  private void plan(Operation access) {
    SelectedAddress select = shared.selects.selectOf(AccessedAddress.of(access));
    SplitPlan plan = select == null ? null : shared.plan(access, select, Map.of());
    if (plan != null) {
      splits.add(new Split(access, plan));
      explainLeaves(plan, access);
    } else if (select == null) {
      explain(AccessedAddress.of(access), access);
    }
  }

  private void explainLeaves(SplitPlan plan, Operation access) {
    if (plan instanceof SplitPlan.Branch branch) {
      explainLeaves(branch.whenTrue(), access);
      explainLeaves(branch.whenFalse(), access);
    } else if (plan instanceof SplitPlan.Direct direct) {
      explain(direct.base(), access);
    }
  }

  /** Reports why an address that may still be one of several is not split further. */
  private void explain(Value address, Operation access) {
    SelectedAddress select = shared.selects.selectOf(address);
    Value root = shared.selects.rootOf(address);
    if (select != null) {
      shared.decline(access, select);
    } else if (Values.definedBy(root, PhiOp.KIND) != null) {
      context.declined(
          access,
          "no-guard",
          "the address of this %s comes from %s, which no single branch decides",
          access,
          root);
    }
  }

  private void apply(Split split) {
    Operation access = split.access;
    Value value = emit(split.plan, access, access);
    if (value != null && value.definingOp() != null) {
      ((LocalValue) value).setName(access.result().name());
    }
    shared.replace(access, value);
  }

  /**
   * Emits a plan and returns the loaded value, if any. {@code before} ends up in the join block.
   */
  private @Nullable Value emit(SplitPlan plan, Operation access, Operation before) {
    boolean loads = access.numResults() > 0;
    if (plan instanceof SplitPlan.Branch branch) {
      return emitDiamond(branch, access, before);
    } else if (plan instanceof SplitPlan.Direct direct) {
      Operation copy = shared.copy(access, direct, UnaryOperator.identity(), before);
      if (loads) {
        copy.result().setName(editor.derivedName(access.result().name(), ".side"));
      }
      return loads ? copy.result() : null;
    }
    return loads ? Constants.zero(ir, access.result().type()) : null;
  }

  private @Nullable Value emitDiamond(SplitPlan.Branch branch, Operation access, Operation before) {
    Value condition = conditionOf(branch.select(), before);
    Block head = before.block();
    Block join = editor.splitBlock(before, ir.names().intern("split.join"));
    Operation thenExit = newArm("split.then", join, access);
    Operation elseExit =
        (access.numResults() > 0 || !(branch.whenFalse() instanceof SplitPlan.NullAddress))
            ? newArm("split.else", join, access)
            : null;
    Block otherwise = elseExit == null ? join : elseExit.block();
    builder.atEnd(head).at(access).condBr(condition, thenExit.block(), otherwise);
    Value whenTrue = emit(branch.whenTrue(), access, thenExit);
    Value whenFalse = elseExit == null ? null : emit(branch.whenFalse(), access, elseExit);
    if (whenTrue == null || whenFalse == null || elseExit == null) {
      return null;
    }
    List<Block> arms = List.of(thenExit.block(), elseExit.block());
    return builder
        .before(before)
        .at(access)
        .phi(whenTrue.type(), List.of(whenTrue, whenFalse), arms);
  }

  /**
   * Freezes the condition if it may be {@code undef}, which a select allows and a branch does not.
   */
  private Value conditionOf(SelectedAddress select, Operation before) {
    Value condition = ((SelectCondition.Bool) select.guard()).condition();
    return (!select.op().hasTrait(Trait.PHI) && mayBeUndef(condition, MAX_SEARCH))
        ? builder.before(before).freeze(condition)
        : condition;
  }

  /** Returns true if a value may come from {@code undef}, or from the result of a load or call. */
  private static boolean mayBeUndef(Value value, int depth) {
    Operation op = value.definingOp();
    if (op == null || Poison.isKnownNotPoison(value)) {
      return Constants.isUndef(value);
    }
    return depth == 0
        || op.kind().effects(op) != Effect.NONE
        || op.kind() instanceof CallOp
        || op.numOperands() > MAX_SEARCH
        || op.operands().stream().anyMatch(operand -> mayBeUndef(operand, depth - 1));
  }

  /** Adds a block that branches to the join, and returns that branch. */
  private Operation newArm(String name, Block join, Operation access) {
    Block arm = Block.named(ir, ir.names().intern(name));
    join.parent().insertBefore(join, arm);
    return builder.atEnd(arm).at(access).br(join);
  }
}
