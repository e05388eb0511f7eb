package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.RejectReason.Reason;
import dev.stride.core.support.Lists;
import java.util.List;

/**
 * Checks the control flow of a region, and finds its error blocks, which are assumed not to run.
 */
final class ControlFlowChecker {
  private static final int MAX_DEPTH = 12;

  private final ScopRegion region;
  private final DetectionContext context;

  private ControlFlowChecker(ScopRegion region) {
    this.region = region;
    this.context = region.context();
  }

  /**
   * Marks the error blocks of a region, and throws a {@link RejectReason} if its shape is wrong.
   */
  static void check(ScopRegion region) {
    ControlFlowChecker checker = new ControlFlowChecker(region);
    checker.checkEnds();
    Lists.filter(region.blocks(), block -> !region.isError(block)).forEach(checker::checkBlock);
    region.loops().forEach(checker::checkLoop);
  }

  private void checkBlock(Block block) {
    if (block != region.entry()) {
      for (Block source : context.regions.predecessors(block)) {
        if (!region.contains(source)) {
          throw new RejectReason(
              Reason.IRREDUCIBLE_REGION,
              source.terminator(),
              "%s leads into it from outside",
              source);
        }
      }
      if (region.isError(context.dominatorOf(block)) || isErrorBlock(block)) {
        region.addError(block);
      }
    }
    checkEdges(block);
  }

  private void checkEnds() {
    Block entry = region.entry();
    if (entry == entry.parent().entry()) {
      throw new RejectReason(
          Reason.ENTRY,
          entry.terminator(),
          "it holds the function's entry block; run polly-canonicalize first");
    } else if (DetectionContext.endsInUnreachable(region.exit())) {
      throw new RejectReason(
          Reason.UNREACHABLE_IN_EXIT, region.exit().terminator(), "its exit ends in unreachable");
    }
    for (BlockOperand edge = entry.firstUse(); edge != null; edge = edge.nextUse()) {
      Operation source = edge.owner();
      if (!region.contains(edge.source()) && !isBranch(source) && source.kind() != CallOp.INVOKE) {
        throw new RejectReason(
            Reason.INDIRECT_PREDECESSOR,
            source,
            "the edge of this %s into it cannot be split",
            source);
      }
    }
  }

  private static boolean isBranch(Operation terminator) {
    return terminator.kind() == BranchOp.KIND || terminator.kind() == SwitchOp.KIND;
  }

  /** Finds a conditional call. One before a loop is no error, or the loop would be lost with it. */
  private boolean isErrorBlock(Block block) {
    boolean calls = false;
    for (Operation op = block.front(); op != null && !calls; op = op.nextNode()) {
      calls = InstructionChecker.isForbiddenCall(op);
    }
    Loop loop = region.loopOf(block);
    return calls
        && !(loop == null ? region.alwaysRuns(block) : region.dominatesLatches(block, loop))
        && region.loops().stream().noneMatch(each -> context.dominates(block, each.header()));
  }

  private void checkEdges(Block block) {
    Operation terminator = block.terminator();
    if (!isBranch(terminator)) {
      throw new RejectReason(
          Reason.INVALID_TERMINATOR, terminator, "%s ends in %s", block, terminator);
    }
    for (Block target : terminator.successors()) {
      if (region.contains(target)
          && !region.isError(target)
          && context.position(target) <= context.position(block)) {
        checkBackEdge(terminator, target);
      }
    }
  }

  private void checkBackEdge(Operation terminator, Block target) {
    if (!context.dominates(target, terminator.block())) {
      throw new RejectReason(
          Reason.IRREDUCIBLE_REGION, terminator, "the cycle through %s has two ways in", target);
    } else if (!region.isHeader(target)) {
      throw new RejectReason(
          Reason.LOOP_ONLY_SOME_LATCHES,
          terminator,
          "it holds a latch of the loop at %s, but not all of that loop",
          target);
    } else if (terminator.kind() == SwitchOp.KIND) {
      throw new RejectReason(
          Reason.LOOP_BOUND, terminator, "a latch of the loop at %s ends in a switch", target);
    }
  }

  private void checkLoop(Loop loop) {
    Block header = loop.header();
    List<BlockOperand> exits = region.exitsOf(loop);
    if (exits.isEmpty()) {
      throw new RejectReason(
          Reason.LOOP_HAS_NO_EXIT,
          header.terminator(),
          "the loop at %s never ends, or only in a call",
          header);
    } else if (region.depthOf(loop) > MAX_DEPTH) {
      throw new RejectReason(
          Reason.TOO_COMPLEX, header.terminator(), "its loops are over %s deep", MAX_DEPTH);
    }
    for (BlockOperand exit : exits) {
      if (exit.target() != exits.get(0).target()) {
        throw new RejectReason(
            Reason.LOOP_HAS_MULTIPLE_EXITS,
            exit.owner(),
            "the loop at %s leaves for both %s and %s",
            header,
            exits.get(0).target(),
            exit.target());
      }
    }
  }
}
