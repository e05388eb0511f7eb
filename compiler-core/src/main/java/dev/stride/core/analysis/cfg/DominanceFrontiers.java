package dev.stride.core.analysis.cfg;

import dev.stride.core.analysis.AnalysisKey;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;

/**
 * The dominance frontier of each block, like {@code llvm::DominanceFrontier}.
 *
 * <p>As sets, the frontiers of n nested do-while loops have n² members. Here each is a linked list
 * that shares its tail with those of the blocks below it. A list is sorted by its members'
 * immediate dominators, deepest first, so a parent inherits a child's list by dropping a prefix.
 */
public final class DominanceFrontiers {
  public static final AnalysisKey<DominanceFrontiers> ANALYSIS =
      new AnalysisKey<>(
          DominanceFrontiers.class,
          (region, analyses) -> new DominanceFrontiers(region.cfg(), analyses.budget()));

  /** The empty list. Any other list is the number of its first cell. */
  static final int END = 0;

  private static final int BYTES_PER_CELL = 24;

  private final DominatorTree tree;
  private final Budget budget;
  private final int[] frontiers;
  private final IntList members = new IntList();
  private final IntList tails = new IntList();
  private final IntList merged = new IntList();

  private DominanceFrontiers(FlowGraph graph, Budget budget) {
    this.tree = graph.dominators();
    this.budget = budget;
    this.frontiers = new int[graph.size()];
    prepend(0, END);
    for (int rank = tree.size() - 1; rank > 0; rank--) {
      int block = tree.nodeAtRank(rank);
      int parent = tree.idom(block);
      int local = localFrontier(block, graph.successors(), 0, graph.successors().degree(block));
      frontiers[block] = union(frontiers[block], local);
      int inherited = frontiers[block];
      while (inherited != END && tree.idom(member(inherited)) == parent) {
        budget.tick();
        inherited = rest(inherited);
      }
      frontiers[parent] = union(frontiers[parent], inherited);
    }
  }

  /** Merge-sorts those successors in a range that the block does not immediately dominate. */
  private int localFrontier(int block, Digraph successors, int from, int to) {
    if (to - from > 1) {
      int middle = (from + to) >>> 1;
      return union(
          localFrontier(block, successors, from, middle),
          localFrontier(block, successors, middle, to));
    }
    budget.tick();
    return from == to || tree.idom(successors.target(block, from)) == block
        ? END
        : prepend(successors.target(block, from), END);
  }

  /** Merges two lists. It copies cells only until one list ends or their tails are shared. */
  private int union(int first, int second) {
    int left = first;
    int right = second;
    while (left != END && right != END && left != right) {
      budget.tick();
      int order = compare(member(left), member(right));
      merged.add(member(order >= 0 ? left : right));
      left = order >= 0 ? rest(left) : left;
      right = order <= 0 ? rest(right) : right;
    }
    int list = left == END ? right : left;
    while (!merged.isEmpty()) {
      list = prepend(merged.removeLast(), list);
    }
    return list;
  }

  private int compare(int left, int right) {
    int byDepth = Integer.compare(tree.rank(tree.idom(left)), tree.rank(tree.idom(right)));
    return byDepth != 0 ? byDepth : Integer.compare(right, left);
  }

  private int prepend(int member, int tail) {
    budget.allocate(BYTES_PER_CELL);
    members.add(member);
    tails.add(tail);
    return members.size() - 1;
  }

  /** Returns the frontier of a block as a list. */
  int of(int block) {
    return frontiers[block];
  }

  int member(int list) {
    return members.get(list);
  }

  int rest(int list) {
    return tails.get(list);
  }

  /** Returns one more than the highest number of a list. */
  int cellCount() {
    return members.size();
  }
}
