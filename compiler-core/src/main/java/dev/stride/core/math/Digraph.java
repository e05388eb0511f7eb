package dev.stride.core.math;

/** An immutable directed graph on the nodes 0 to n - 1. Edges keep their order and may repeat. */
public final class Digraph {
  /** The edges of node n are those from {@code firstEdge[n]} up to {@code firstEdge[n + 1]}. */
  private final int[] firstEdge;

  private final int[] targets;

  /** Creates a graph from arrays in compressed sparse row form, which are not copied. */
  public Digraph(int[] firstEdge, int[] targets) {
    this.firstEdge = firstEdge;
    this.targets = targets;
  }

  /** Builds a graph from parallel arrays with the source and the target of each edge. */
  public static Digraph of(int size, int[] sources, int[] targets) {
    int[] firstEdge = new int[size + 1];
    for (int source : sources) {
      firstEdge[source]++;
    }
    for (int node = 0; node < size; node++) {
      firstEdge[node + 1] += firstEdge[node];
    }
    int[] sorted = new int[sources.length];
    for (int edge = sources.length - 1; edge >= 0; edge--) {
      sorted[--firstEdge[sources[edge]]] = targets[edge];
    }
    return new Digraph(firstEdge, sorted);
  }

  public int size() {
    return firstEdge.length - 1;
  }

  /** Returns the number of edges that leave a node. */
  public int degree(int node) {
    return firstEdge[node + 1] - firstEdge[node];
  }

  /** Returns the target of a node's edge with this index. */
  public int target(int node, int index) {
    return targets[firstEdge[node] + index];
  }

  /** Returns the graph with every edge reversed. A node's edges are sorted by their targets. */
  public Digraph reversed() {
    int[] sources = new int[targets.length];
    for (int node = 0; node < size(); node++) {
      for (int edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        sources[edge] = node;
      }
    }
    return of(size(), targets, sources);
  }
}
