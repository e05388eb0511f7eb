package dev.stride.core.math;

import dev.stride.core.support.Budget;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The dominator tree of a graph, like {@code llvm::DominatorTreeBase}. A node's rank is its
 * preorder number in the tree, so a subtree is an interval and a query takes two comparisons.
 * Children are ranked in the order in which a depth-first search of the graph finds them.
 */
public final class DominatorTree {
  public static final int NONE = -1;

  private final DepthFirstOrder order;
  private final int[] idom;
  private final int[] rank;
  private final int[] subtreeSize;
  private final int[] nodeAtRank;
  private int @Nullable [] jumps;

  public DominatorTree(Digraph successors, Digraph predecessors, int root, Budget budget) {
    order = new DepthFirstOrder(successors, root, budget);
    idom = new int[successors.size()];
    rank = new int[successors.size()];
    subtreeSize = new int[successors.size()];
    nodeAtRank = new int[order.count()];
    Arrays.fill(idom, NONE);
    Arrays.fill(rank, NONE);
    linkParents(ImmediateDominators.of(order, predecessors, budget));
    assignRanks();
  }

  private void linkParents(int[] dominators) {
    for (int number = order.count() - 1; number >= 0; number--) {
      int node = order.preorder(number);
      subtreeSize[node]++;
      if (number > 0) {
        idom[node] = order.preorder(dominators[number]);
        subtreeSize[idom[node]] += subtreeSize[node];
      }
    }
  }

  private void assignRanks() {
    int[] nextChildRank = new int[rank.length];
    for (int number = 0; number < order.count(); number++) {
      int node = order.preorder(number);
      if (number == 0) {
        rank[node] = 0;
      } else {
        rank[node] = nextChildRank[idom[node]];
        nextChildRank[idom[node]] += subtreeSize[node];
      }
      nextChildRank[node] = rank[node] + 1;
      nodeAtRank[rank[node]] = node;
    }
  }

  /** Returns the depth-first search of the graph from which the tree was built. */
  public DepthFirstOrder depthFirstOrder() {
    return order;
  }

  public boolean isReachable(int node) {
    return rank[node] != NONE;
  }

  /** Tests dominance, which is reflexive. Unlike in LLVM, it is false for unreachable nodes. */
  public boolean dominates(int dominator, int node) {
    return rank[dominator] <= rank[node] && rank[node] < rankAfterSubtree(dominator);
  }

  /** Returns the immediate dominator, or {@link #NONE} for the root or an unreachable node. */
  public int idom(int node) {
    return idom[node];
  }

  /**
   * Returns the highest dominator of a node that passes a test, in logarithmic time. The node
   * itself must pass, and all dominators of a node that fails must fail too.
   */
  public int highestAncestor(int node, IntPredicate test) {
    jumps = jumps == null ? skewJumps() : jumps;
    int highest = node;
    while (idom[highest] != NONE && test.test(idom[highest])) {
      highest = test.test(jumps[highest]) ? jumps[highest] : idom[highest];
    }
    return highest;
  }

  /** Computes a jump pointer for each node, as in Myers's applicative random-access stack. */
  private int[] skewJumps() {
    int[] jump = new int[idom.length];
    int[] depth = new int[idom.length];
    jump[nodeAtRank[0]] = nodeAtRank[0];
    for (int at = 1; at < nodeAtRank.length; at++) {
      int node = nodeAtRank[at];
      int above = idom[node];
      depth[node] = depth[above] + 1;
      boolean isEven =
          depth[above] - depth[jump[above]] == depth[jump[above]] - depth[jump[jump[above]]];
      jump[node] = isEven ? jump[jump[above]] : above;
    }
    return jump;
  }

  /** Returns the node's preorder number in the tree, or {@link #NONE} if it is unreachable. */
  public int rank(int node) {
    return rank[node];
  }

  /** Returns the first rank after the nodes that this one dominates. */
  public int rankAfterSubtree(int node) {
    return rank[node] + subtreeSize[node];
  }

  public int nodeAtRank(int rank) {
    return nodeAtRank[rank];
  }

  /** Returns the number of reachable nodes. */
  public int size() {
    return nodeAtRank.length;
  }
}
