package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the blocks that a loop nest leaves for only when something is wrong: those of failed bounds
 * checks and assertions, and the exits of a loop other than its main one. Regions are formed as if
 * no edge led there, and the run-time check proves that none is taken.
 */
final class SideExits {
  private SideExits() {}

  /** Returns the first block of each such path. The blocks are in reverse postorder. */
  static Set<Block> find(List<Block> blocks, LoopInfo loops, Budget budget) {
    Set<Block> doomed = new HashSet<>();
    for (int index = blocks.size() - 1; index >= 0; index--) {
      if (isDoomed(blocks.get(index).terminator(), doomed)) {
        doomed.add(blocks.get(index));
      }
    }
    Set<Block> returning = reachingAReturn(blocks, budget);
    Set<Block> exits = new HashSet<>();
    for (Block block : blocks) {
      List<Block> sources = sourcesOf(block, budget);
      sources.removeIf(doomed::contains);
      // In a function that never returns, the main path is doomed too.
      if (doomed.contains(block) && !sources.isEmpty() && returning.containsAll(sources)) {
        exits.add(block);
      }
    }
    for (Block block : blocks) {
      Loop loop = loops.loopOf(block);
      if (loop != null && loop.header() == block) {
        addOtherExits(loop, loops, exits, doomed, budget);
      }
    }
    return exits;
  }

  /** Returns true if the function never goes on normally from here, and enters no loop. */
  private static boolean isDoomed(Operation terminator, Set<Block> doomed) {
    if (terminator.numSuccessors() == 0) {
      return terminator.kind() != ExitOp.RETURN;
    }
    return terminator.kind() == CallOp.INVOKE
        ? doomed.contains(terminator.successor(0))
        : doomed.containsAll(terminator.successors());
  }

  private static Set<Block> reachingAReturn(List<Block> blocks, Budget budget) {
    Set<Block> returning = new HashSet<>();
    Deque<Block> pending =
        new ArrayDeque<>(Lists.filter(blocks, block -> block.terminator().kind() == ExitOp.RETURN));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (returning.add(block)) {
        pending.addAll(sourcesOf(block, budget));
      }
    }
    return returning;
  }

  private static List<Block> sourcesOf(Block block, Budget budget) {
    budget.tick();
    return Lists.map(CFGEditor.incomingEdges(block), BlockOperand::source);
  }

  /**
   * The main exit is that of the latch, or else of the header. Others must have a block of their
   * own.
   */
  private static void addOtherExits(
      Loop loop, LoopInfo loops, Set<Block> exits, Set<Block> doomed, Budget budget) {
    Predicate<Block> isInside = block -> loop.contains(loops.loopOf(block));
    List<BlockOperand> edges =
        loop.ownBlocks().stream()
            .flatMap(block -> block.terminator().blockOperands().stream())
            .filter(edge -> !isInside.test(edge.target()) && !exits.contains(edge.target()))
            .toList();
    Block main =
        edges.stream()
            .filter(
                edge ->
                    edge.source() == loop.header()
                        || edge.owner().successors().contains(loop.header()))
            .max(
                Comparator.comparing((BlockOperand edge) -> !doomed.contains(edge.target()))
                    .thenComparing(edge -> edge.owner().successors().contains(loop.header())))
            .map(BlockOperand::target)
            .orElse(null);
    for (Block target :
        main == null
            ? List.<Block>of()
            : edges.stream().map(BlockOperand::target).distinct().toList()) {
      if (target != main && Lists.all(sourcesOf(target, budget), isInside.or(doomed::contains))) {
        exits.add(target);
      }
    }
  }
}
