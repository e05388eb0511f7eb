package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Simplifies the operations that run one of their regions once. */
final class RegionPatterns {
  private static final List<OpKind> YIELDING =
      List.of(ScfDialect.IF, ScfDialect.INDEX_SWITCH, ScfDialect.EXECUTE_REGION);

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              "inline-region", RegionPatterns::inlineRegion, ScfDialect.EXECUTE_REGION),
          RewritePattern.of(
              "inline-region", RegionPatterns::inlineScope, AllocationOps.ALLOCA_SCOPE),
          RewritePattern.of("known-branch", RegionPatterns::inlineKnownArm, ScfDialect.IF),
          new RewritePattern("forward-result", YIELDING, RegionPatterns::forwardResults),
          new RewritePattern("unused-result", YIELDING, RegionPatterns::dropUnusedResults),
          RewritePattern.of(
              "empty-else", RegionPatterns::dropEmptyElse, ScfDialect.IF, AffineDialect.IF));

  private RegionPatterns() {}

  /** {@code scf.execute_region { body }} becomes {@code body}. */
  private static Outcome inlineRegion(Operation op, Rewriter rewriter) {
    if (Ops.has(op, "no_inline")) {
      return Outcome.declined("no-inline", "this %s is marked no_inline", op);
    } else if (op.body().numBlocks() > 1
        || op.body().entry().terminator().kind() != ScfDialect.YIELD) {
      return Outcome.declined(
          "several-blocks", "this %s does not simply run one block and yield", op);
    }
    return RegionEdits.inline(op, op.body(), List.of(), rewriter);
  }

  /** Inlines a {@code memref.alloca_scope} that allocates nothing, or ends with its parent. */
  private static Outcome inlineScope(Operation op, Rewriter rewriter) {
    boolean[] allocates = {false};
    op.body().walk(inner -> allocates[0] |= mayAllocate(inner));
    boolean endsWithParent =
        op.parentOp().hasTrait(Trait.AUTOMATIC_ALLOCATION_SCOPE)
            && op.nextNode() == op.block().back()
            && op.block().parent().numBlocks() == 1;
    return allocates[0] && !endsWithParent
        ? Outcome.declined(
            "may-allocate", "this %s releases stack memory that would otherwise stay", op)
        : RegionEdits.inline(op, op.body(), List.of(), rewriter);
  }

  /** {@code scf.if %true { body } else { ... }} becomes {@code body}. */
  private static Outcome inlineKnownArm(Operation op, Rewriter rewriter) {
    return op.operand(0).constantValue() instanceof IntegerAttribute constant
        ? RegionEdits.inline(op, op.regions().get(constant.is(0) ? 1 : 0), List.of(), rewriter)
        : Outcome.NO_MATCH;
  }

  private static boolean mayAllocate(Operation op) {
    return op.kind() == AllocationOps.ALLOCA
        || op.kind() == AllocaOp.KIND
        || op.hasTrait(Trait.UNREGISTERED);
  }

  private static List<Operation> yields(Operation op) {
    List<Operation> yields = new ArrayList<>();
    for (Region region : op.regions()) {
      for (Block block = region.front(); block != null; block = block.nextNode()) {
        if (block.terminator().kind() == ScfDialect.YIELD) {
          yields.add(block.terminator());
        }
      }
    }
    return yields;
  }

  /** Replaces a result that is always the same outer value, or always equals another result. */
  private static Outcome forwardResults(Operation op, Rewriter rewriter) {
    List<Operation> yields = op.numResults() == 0 ? List.of() : yields(op);
    Map<List<Value>, Value> seen = new HashMap<>();
    Outcome outcome = Outcome.NO_MATCH;
    for (int index = 0; !yields.isEmpty() && index < op.numResults(); index++) {
      int column = index;
      List<Value> values = yields.stream().map(each -> each.operand(column)).toList();
      boolean isOutside =
          Collections.frequency(values, values.get(0)) == values.size()
              && !Values.isDefinedInside(values.get(0), op);
      Value same = isOutside ? values.get(0) : seen.putIfAbsent(values, op.result(index));
      if (same != null && same != op.result(index) && op.result(index).hasUses()) {
        rewriter.replaceAllUses(op.result(index), same);
        outcome = Outcome.APPLIED;
      }
    }
    return outcome;
  }

  private static Outcome dropUnusedResults(Operation op, Rewriter rewriter) {
    BitSet unused = RegionEdits.where(op.numResults(), index -> !op.result(index).hasUses());
    if (unused.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    yields(op).forEach(each -> RegionEdits.dropOperands(each, unused, rewriter));
    RegionEdits.dropResults(op, unused, rewriter);
    return Outcome.APPLIED;
  }

  private static Outcome dropEmptyElse(Operation op, Rewriter rewriter) {
    Region otherwise = op.regions().get(1);
    if (op.numResults() > 0 || otherwise.isEmpty() || !RegionEdits.onlyYields(otherwise)) {
      return Outcome.NO_MATCH;
    }
    rewriter.erase(otherwise.entry());
    rewriter.modify(op, () -> {});
    return Outcome.APPLIED;
  }
}
