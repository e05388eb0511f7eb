package dev.stride.core.analysis.loop;

import dev.stride.core.analysis.AnalysisKey;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.DepthFirstOrder;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The natural loops of a region, like {@code llvm::LoopInfo}. Unreachable code has none. */
public final class LoopInfo {
  public static final AnalysisKey<LoopInfo> ANALYSIS =
      new AnalysisKey<>(
          LoopInfo.class, (region, analyses) -> new LoopInfo(region.cfg(), analyses.budget()));

  private final FlowGraph graph;
  private final Budget budget;
  private final DominatorTree tree;
  private final @Nullable Loop[] innermost;
  private final int[] postorderNumber;
  private final List<Loop> outermost = new ArrayList<>();
  private final List<Loop> preorder = new ArrayList<>();

  private LoopInfo(FlowGraph graph, Budget budget) {
    this.graph = graph;
    this.budget = budget;
    this.tree = graph.dominators();
    this.innermost = new Loop[graph.size()];
    this.postorderNumber = new int[graph.size()];
    int[] representative = IntStream.range(0, graph.size()).toArray();
    IntList pending = new IntList();
    for (int rank = tree.size() - 1; rank >= 0; rank--) {
      discover(tree.nodeAtRank(rank), representative, pending);
    }
    fillInOrder();
    LoopBase.number(outermost, preorder);
  }

  /**
   * Finds the loop of a header by walking backwards from its back edges. Inner loops were found
   * earlier and are collapsed into their headers, so each edge is followed only once.
   */
  private void discover(int header, int[] representative, IntList pending) {
    addPredecessors(header, header, pending);
    if (pending.isEmpty()) {
      return;
    }
    Loop loop = new Loop(graph.block(header));
    innermost[header] = loop;
    while (!pending.isEmpty()) {
      int node = find(representative, pending.removeLast());
      if (node == header) {
        continue;
      }
      Loop inner = innermost[node];
      if (inner == null) {
        innermost[node] = loop;
      } else {
        inner.parent = loop;
      }
      representative[node] = header;
      addPredecessors(node, header, pending);
    }
  }

  private void addPredecessors(int node, int header, IntList pending) {
    for (int index = 0; index < graph.predecessors().degree(node); index++) {
      budget.tick();
      int predecessor = graph.predecessors().target(node, index);
      if (tree.dominates(header, predecessor)) {
        pending.add(predecessor);
      }
    }
  }

  private static int find(int[] representative, int start) {
    int node = start;
    while (representative[node] != node) {
      representative[node] = representative[representative[node]];
      node = representative[node];
    }
    return node;
  }

  private void fillInOrder() {
    DepthFirstOrder order = tree.depthFirstOrder();
    for (int number = order.count() - 1; number >= 0; number--) {
      int node = order.postorder(number);
      postorderNumber[node] = number;
      Loop loop = innermost[node];
      if (loop != null) {
        loop.ownBlocks().add(graph.block(node));
        if (loop.header().index() == node) {
          (loop.parent == null ? outermost : loop.parent.children()).add(loop);
        }
      }
    }
    Collections.reverse(outermost);
  }

  /** Returns all loops in preorder. As in opt, the outermost ones come last to first. */
  public List<Loop> all() {
    return preorder;
  }

  /** Returns the innermost loop that contains a block, or null. */
  public @Nullable Loop loopOf(Block block) {
    return innermost[block.index()];
  }

  /** Returns all blocks of a loop in reverse postorder, so the header is first. */
  public List<Block> blocks(Loop loop) {
    List<Block> blocks = new ArrayList<>();
    preorder.subList(loop.first, loop.end).forEach(inner -> blocks.addAll(inner.ownBlocks()));
    budget.tick(blocks.size());
    blocks.sort(Comparator.comparingInt(block -> -postorderNumber[block.index()]));
    return blocks;
  }

  /** Returns true if a block of the loop branches back to its header. */
  public boolean isLatch(Loop loop, Block block) {
    return anySuccessor(block, successor -> successor == loop.header());
  }

  /** Returns the innermost loop of which a block is a latch, or null. That owns its metadata. */
  public @Nullable Loop closedBy(Block block) {
    Loop closed = null;
    for (Block successor : block.terminator().successors()) {
      budget.tick();
      Loop loop = loopOf(successor);
      if (loop != null
          && loop.header() == successor
          && loop.contains(loopOf(block))
          && (closed == null || closed.contains(loop))) {
        closed = loop;
      }
    }
    return closed;
  }

  /** Returns true if a block of the loop branches out of it. */
  public boolean isExiting(Loop loop, Block block) {
    return anySuccessor(block, successor -> !loop.contains(loopOf(successor)));
  }

  private boolean anySuccessor(Block block, Predicate<Block> test) {
    Operation terminator = block.terminator();
    for (int index = 0; index < terminator.numSuccessors(); index++) {
      budget.tick();
      if (test.test(terminator.successor(index))) {
        return true;
      }
    }
    return false;
  }
}
