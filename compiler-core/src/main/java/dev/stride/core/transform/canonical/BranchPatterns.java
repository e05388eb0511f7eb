package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.cf.CfDialect;
import dev.stride.core.dialect.declare.SuccessorOperands;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Simplifies {@code cf.br}, {@code cf.cond_br} and {@code cf.assert}. */
final class BranchPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("merge-blocks", BranchPatterns::mergeBlocks, CfDialect.BR),
          RewritePattern.of("known-branch", BranchPatterns::takeKnownBranch, CfDialect.COND_BR),
          RewritePattern.of(
              "skip-empty-block",
              BranchPatterns::skipEmptyBlocks,
              CfDialect.BR,
              CfDialect.COND_BR,
              CfDialect.SWITCH),
          RewritePattern.of(
              "same-successor", BranchPatterns::joinEqualSuccessors, CfDialect.COND_BR),
          RewritePattern.of(
              "known-condition", BranchPatterns::propagateCondition, CfDialect.COND_BR),
          RewritePattern.of(
              "true-assertion", BranchPatterns::eraseTrueAssertion, CfDialect.ASSERT));

  private BranchPatterns() {}

  /** Returns the edge into a block if there is exactly one, or else null. */
  static @Nullable BlockOperand onlyEdgeInto(Block block) {
    BlockOperand edge = block.firstUse();
    return edge != null && edge.nextUse() == null ? edge : null;
  }

  /** Replaces a terminator with a {@code cf.br} to one of its successors. */
  static Outcome jump(Operation op, int successor, Rewriter rewriter) {
    return jump(
        op, op.successor(successor), BranchOpInterface.forwarded(op).get(successor), rewriter);
  }

  private static Outcome jump(Operation op, Block target, List<Value> operands, Rewriter rewriter) {
    rewriter.replaceOpWithNew(
        op,
        CfDialect.BR
            .newState(rewriter.context())
            .at(op)
            .successor(target)
            .operands("target", operands)
            .finish());
    return Outcome.APPLIED;
  }

  /** Merges the target of a {@code cf.br} into the branch's block, if it has no other edge. */
  private static Outcome mergeBlocks(Operation op, Rewriter rewriter) {
    Block target = op.successor(0);
    if (target == op.block()
        || onlyEdgeInto(target) == null
        || op.operands().stream().anyMatch(operand -> isArgumentOf(target, operand))) {
      return Outcome.NO_MATCH;
    }
    rewriter.inlineBlockBefore(op, target, op.operands());
    Operation terminator = target.terminator();
    rewriter.moveBefore(op, terminator);
    rewriter.erase(op);
    rewriter.erase(target);
    rewriter.modify(terminator, () -> {});
    return Outcome.APPLIED;
  }

  /** Folds a branch on a constant, or on the condition that its only predecessor has decided. */
  private static Outcome takeKnownBranch(Operation op, Rewriter rewriter) {
    Value condition = op.operand(0);
    if (condition.constantValue() instanceof IntegerAttribute constant) {
      return jump(op, constant.is(0) ? 1 : 0, rewriter);
    }
    BlockOperand edge = onlyEdgeInto(op.block());
    return edge != null
            && edge.owner() != op
            && edge.owner().kind() == op.kind()
            && edge.owner().operand(0) == condition
        ? jump(op, edge.operandNumber(), rewriter)
        : Outcome.NO_MATCH;
  }

  /** {@code br ^a(%x); ^a(%y): cf.br ^b(%y)} becomes {@code br ^b(%x)}. */
  private static Outcome skipEmptyBlocks(Operation op, Rewriter rewriter) {
    BitSet skipped =
        RegionEdits.where(op.numSuccessors(), index -> shortenChain(op.successor(index), rewriter));
    if (skipped.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    skip(op, skipped, rewriter);
    return Outcome.APPLIED;
  }

  /**
   * Makes each block of a chain of empty blocks branch to the chain's end, so that no chain is
   * walked twice. Returns false if there is no chain, or if it is a cycle.
   */
  private static boolean shortenChain(Block start, Rewriter rewriter) {
    Set<Block> chain = new LinkedHashSet<>();
    for (Block block = start; onlyForwards(block); block = block.terminator().successor(0)) {
      rewriter.context().budget().tick();
      if (!chain.add(block)) {
        return false;
      }
    }
    List<Block> blocks = List.copyOf(chain);
    for (int index = blocks.size() - 2; index >= 0; index--) {
      skip(blocks.get(index).terminator(), RegionEdits.where(1, only -> true), rewriter);
    }
    return !chain.isEmpty();
  }

  private static void skip(Operation op, BitSet successors, Rewriter rewriter) {
    List<List<Value>> forwarded = BranchOpInterface.forwarded(op);
    List<Block> targets = new ArrayList<>(op.successors());
    for (int index : successors.stream().toArray()) {
      Block block = targets.get(index);
      List<Value> passed = forwarded.get(index);
      UnaryOperator<Value> inPlace =
          each -> isArgumentOf(block, each) ? passed.get(((BlockArgument) each).argNumber()) : each;
      forwarded.set(index, block.terminator().operands().stream().map(inPlace).toList());
      targets.set(index, block.terminator().successor(0));
    }
    rewriter.modify(op, () -> SuccessorOperands.setForwarded(op.setSuccessors(targets), forwarded));
  }

  private static boolean isArgumentOf(Block block, Value value) {
    return value instanceof BlockArgument argument && argument.owner() == block;
  }

  private static boolean onlyForwards(Block block) {
    if (block.front() != block.back() || block.terminator().kind() != CfDialect.BR) {
      return false;
    }
    for (BlockArgument argument : block.arguments()) {
      for (OpOperand use = argument.firstUse(); use != null; use = use.nextUse()) {
        if (use.owner() != block.terminator()) {
          return false;
        }
      }
    }
    return true;
  }

  /** {@code cf.cond_br %c, ^a(%x), ^a(%y)} becomes {@code cf.br ^a(select(%c, %x, %y))}. */
  private static Outcome joinEqualSuccessors(Operation op, Rewriter rewriter) {
    Block target = op.successor(0);
    if (target != op.successor(1)) {
      return Outcome.NO_MATCH;
    }
    List<List<Value>> forwarded = BranchOpInterface.forwarded(op);
    boolean hasOtherEdges =
        requireNonNull(requireNonNull(target.firstUse()).nextUse()).nextUse() != null;
    if (hasOtherEdges && !forwarded.get(0).equals(forwarded.get(1))) {
      return Outcome.NO_MATCH;
    }
    List<Value> chosen = new ArrayList<>();
    for (int index = 0; index < target.arguments().size(); index++) {
      chosen.add(
          IfPatterns.select(
              op, forwarded.get(0).get(index), forwarded.get(1).get(index), rewriter));
    }
    return jump(op, target, chosen, rewriter);
  }

  /** Replaces the condition with a constant in each successor that has no other incoming edge. */
  private static Outcome propagateCondition(Operation op, Rewriter rewriter) {
    Outcome outcome = Outcome.NO_MATCH;
    Value condition = op.operand(0);
    for (int side = 0; side < 2; side++) {
      Block block = op.successor(side);
      Value constant = null;
      boolean isDecided = onlyEdgeInto(block) != null && block != op.block();
      for (Operation user = isDecided ? block.front() : null;
          user != null;
          user = user.nextNode()) {
        rewriter.context().budget().tick();
        if (user.operands().contains(condition)) {
          if (constant == null) {
            constant = RegionEdits.constant(op, IntegerAttribute.of(side == 0), rewriter);
          }
          RegionEdits.replaceOperands(user, condition, constant, rewriter);
          outcome = Outcome.APPLIED;
        }
      }
    }
    return outcome;
  }

  private static Outcome eraseTrueAssertion(Operation op, Rewriter rewriter) {
    if (!Values.is(op.operand(0), 1)) {
      return Outcome.NO_MATCH;
    }
    rewriter.erase(op);
    return Outcome.APPLIED;
  }
}
