package dev.stride.core.math;

import dev.stride.core.support.Budget;
import java.util.Arrays;

/** The preorder and postorder of a depth-first search that takes each node's edges in order. */
public final class DepthFirstOrder {
  public static final int UNREACHED = -1;

  private final int[] preorder;
  private final int[] postorder;
  private final int[] preorderNumber;
  private final int[] parent;
  private int count;

  public DepthFirstOrder(Digraph graph, int root, Budget budget) {
    preorder = new int[graph.size()];
    postorder = new int[graph.size()];
    parent = new int[graph.size()];
    preorderNumber = new int[graph.size()];
    Arrays.fill(preorderNumber, UNREACHED);
    search(graph, root, budget);
  }

  /** Searches without recursion, using the parent links as the stack. */
  private void search(Digraph graph, int root, Budget budget) {
    int[] edgesTaken = new int[graph.size()];
    int finished = 0;
    enter(root, UNREACHED);
    int node = root;
    while (node != UNREACHED) {
      budget.tick();
      if (edgesTaken[node] == graph.degree(node)) {
        postorder[finished++] = node;
        node = parent[node];
        continue;
      }
      int target = graph.target(node, edgesTaken[node]++);
      if (preorderNumber[target] == UNREACHED) {
        enter(target, node);
        node = target;
      }
    }
  }

  private void enter(int node, int from) {
    parent[node] = from;
    preorderNumber[node] = count;
    preorder[count++] = node;
  }

  /** Returns the number of reachable nodes. */
  public int count() {
    return count;
  }

  /** Returns the node with this preorder number. */
  public int preorder(int number) {
    return preorder[number];
  }

  /** Returns the node with this postorder number. */
  public int postorder(int number) {
    return postorder[number];
  }

  /** Returns the preorder number of a node, or {@link #UNREACHED}. */
  public int preorderNumber(int node) {
    return preorderNumber[node];
  }

  public int parent(int node) {
    return parent[node];
  }
}
