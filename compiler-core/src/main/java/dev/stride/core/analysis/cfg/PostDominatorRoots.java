package dev.stride.core.analysis.cfg;

import dev.stride.core.ir.FlowGraph;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import java.util.Arrays;

/** Chooses the roots of the post-dominator tree: each block reaches one, and none another. */
final class PostDominatorRoots {
  private final FlowGraph graph;
  private final Budget budget;

  /** For each block, the first root that it was found to reach plus one, or else 0. */
  private final int[] reachedRoot;

  /** For each block, the number of the last forward search that visited it. */
  private final int[] lastSearch;

  private int search;

  PostDominatorRoots(FlowGraph graph, Budget budget) {
    this.graph = graph;
    this.budget = budget;
    this.reachedRoot = new int[graph.size()];
    this.lastSearch = new int[graph.size()];
  }

  int[] find() {
    IntList roots = new IntList();
    for (int node = 0; node < graph.size(); node++) {
      if (graph.successors().degree(node) == 0) {
        addRoot(node, roots);
      }
    }
    for (int node = 0; node < graph.size(); node++) {
      if (reachedRoot[node] == 0) {
        addRoot(furthestFrom(node), roots);
      }
    }
    return withoutRedundant(roots);
  }

  private void addRoot(int root, IntList roots) {
    roots.add(root);
    IntList stack = new IntList();
    reachedRoot[root] = root + 1;
    stack.add(root);
    while (!stack.isEmpty()) {
      int node = stack.removeLast();
      for (int index = 0; index < graph.predecessors().degree(node); index++) {
        budget.tick();
        int predecessor = graph.predecessors().target(node, index);
        if (reachedRoot[predecessor] == 0) {
          reachedRoot[predecessor] = root + 1;
          stack.add(predecessor);
        }
      }
    }
  }

  /**
   * Returns the last block that a depth-first search finds among those that reach no root yet. Like
   * opt, it tries later blocks first, so swapping the arms of a branch changes nothing.
   */
  private int furthestFrom(int start) {
    search++;
    IntList stack = new IntList();
    IntList successors = new IntList();
    stack.add(start);
    int last = start;
    while (!stack.isEmpty()) {
      int node = stack.removeLast();
      if (lastSearch[node] == search || reachedRoot[node] != 0) {
        continue;
      }
      lastSearch[node] = search;
      last = node;
      successors.clear();
      for (int index = 0; index < graph.successors().degree(node); index++) {
        budget.tick();
        successors.add(graph.successors().target(node, index));
      }
      successors.sort();
      for (int index = 0; index < successors.size(); index++) {
        stack.add(successors.get(index));
      }
    }
    return last;
  }

  /** Drops each root that reaches a later root, and moves the last root into its place. */
  private int[] withoutRedundant(IntList roots) {
    int[] kept = roots.toArray();
    int count = kept.length;
    for (int index = 0; index < count; ) {
      if (reachesAnotherRoot(kept[index])) {
        kept[index] = kept[--count];
      } else {
        index++;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  private boolean reachesAnotherRoot(int root) {
    search++;
    IntList stack = new IntList();
    stack.add(root);
    while (!stack.isEmpty()) {
      int node = stack.removeLast();
      if (reachedRoot[node] != root + 1) {
        return true;
      }
      for (int index = 0; index < graph.successors().degree(node); index++) {
        budget.tick();
        int successor = graph.successors().target(node, index);
        if (lastSearch[successor] != search) {
          lastSearch[successor] = search;
          stack.add(successor);
        }
      }
    }
    return false;
  }
}
