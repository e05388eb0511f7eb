package dev.stride.core.analysis.cfg;

import dev.stride.core.analysis.Analysis;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;

/**
 * For each block, the blocks where its dominance ends: the first ones on a path from it that can
 * also be reached without it. The method is that of Cooper, Harvey and Kennedy, "A Simple, Fast
 * Dominance Algorithm" (2001). Its time is that of writing the result.
 */
public final class DominanceFrontiers {
  public static final Analysis<DominanceFrontiers> ANALYSIS =
      new Analysis<>(
          DominanceFrontiers.class,
          Analysis.Input.CONTROL_FLOW,
          (region, analyses) -> new DominanceFrontiers(region.graph(), analyses.budget()));

  private static final int BYTES_PER_ENTRY = 24;

  private final Digraph frontiers;

  private DominanceFrontiers(FlowGraph graph, Budget budget) {
    DominatorTree tree = graph.dominators();
    Digraph predecessors = graph.predecessors();
    IntList owners = new IntList();
    IntList members = new IntList();
    // The entry block is no join, so 0 can stand for none.
    int[] lastMember = new int[graph.size()];
    for (int join = 1; join < graph.size(); join++) {
      for (int index = 0; index < predecessors.degree(join); index++) {
        int runner = predecessors.target(join, index);
        while (tree.isReachable(runner)
            && runner != tree.parent(join)
            && lastMember[runner] != join) {
          budget.tick();
          budget.allocate(BYTES_PER_ENTRY);
          lastMember[runner] = join;
          owners.add(runner);
          members.add(join);
          runner = tree.parent(runner);
        }
      }
    }
    frontiers = Digraph.of(graph.size(), owners.toArray(), members.toArray());
  }

  /** A graph with an edge from each block to each member of its frontier. */
  public Digraph asGraph() {
    return frontiers;
  }
}
