package dev.stride.core.math;

import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;

/**
 * Computes immediate dominators in O(m log n) by the simple algorithm of Lengauer and Tarjan, "A
 * Fast Algorithm for Finding Dominators in a Flowgraph" (1979). Nodes are preorder numbers.
 */
final class ImmediateDominators {
  private static final int NONE = -1;

  private final int[] semidominator;

  /** The forest of nodes handled so far, with compressed paths. */
  private final int[] ancestor;

  /** The node with the minimum semidominator on the compressed path up to {@link #ancestor}. */
  private final int[] best;

  private final IntList path = new IntList();

  private ImmediateDominators(int count) {
    semidominator = new int[count];
    ancestor = new int[count];
    best = new int[count];
    for (int node = 0; node < count; node++) {
      semidominator[node] = node;
      ancestor[node] = NONE;
      best[node] = node;
    }
  }

  /** Returns the immediate dominator of each reachable node. The root's entry is unspecified. */
  static int[] of(DepthFirstOrder order, Digraph predecessors, Budget budget) {
    return new ImmediateDominators(order.count()).solve(order, predecessors, budget);
  }

  private int[] solve(DepthFirstOrder order, Digraph predecessors, Budget budget) {
    int[] dominator = new int[order.count()];
    // A node's bucket is a linked list. The root is in no bucket, so 0 ends a list.
    int[] bucket = new int[order.count()];
    int[] nextInBucket = new int[order.count()];
    for (int node = order.count() - 1; node > 0; node--) {
      findSemidominator(node, order, predecessors, budget);
      nextInBucket[node] = bucket[semidominator[node]];
      bucket[semidominator[node]] = node;
      int parent = order.preorderNumber(order.parent(order.preorder(node)));
      ancestor[node] = parent;
      for (int member = bucket[parent]; member != 0; member = nextInBucket[member]) {
        int min = eval(member);
        dominator[member] = semidominator[min] < parent ? min : parent;
      }
      bucket[parent] = 0;
    }
    for (int node = 1; node < order.count(); node++) {
      if (dominator[node] != semidominator[node]) {
        dominator[node] = dominator[dominator[node]];
      }
    }
    return dominator;
  }

  private void findSemidominator(
      int node, DepthFirstOrder order, Digraph predecessors, Budget budget) {
    int original = order.preorder(node);
    for (int index = 0; index < predecessors.degree(original); index++) {
      budget.tick();
      int predecessor = order.preorderNumber(predecessors.target(original, index));
      if (predecessor != DepthFirstOrder.UNREACHED) {
        int candidate = semidominator[eval(predecessor)];
        semidominator[node] = Math.min(semidominator[node], candidate);
      }
    }
  }

  private int eval(int start) {
    for (int node = start; ancestor[node] != NONE && ancestor[ancestor[node]] != NONE; ) {
      path.add(node);
      node = ancestor[node];
    }
    while (!path.isEmpty()) {
      int node = path.removeLast();
      int above = ancestor[node];
      if (semidominator[best[above]] < semidominator[best[node]]) {
        best[node] = best[above];
      }
      ancestor[node] = ancestor[above];
    }
    return best[start];
  }
}
