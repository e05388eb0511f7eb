package dev.stride.core.analysis.cfg;

import dev.stride.core.analysis.AnalysisKey;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The post-dominator tree, like {@code llvm::PostDominatorTree}. Its virtual exit node follows the
 * roots: the blocks without successors, and one block of each cycle that never exits.
 */
public final class PostDominatorTree {
  public static final AnalysisKey<PostDominatorTree> ANALYSIS =
      new AnalysisKey<>(
          PostDominatorTree.class,
          (region, analyses) -> new PostDominatorTree(region.cfg(), Set.of(), analyses.budget()));

  private final List<Block> roots = new ArrayList<>();
  private final DominatorTree tree;

  /** Builds the tree as if no edge led to the ignored blocks, which must have no successors. */
  PostDominatorTree(FlowGraph graph, Set<Block> ignored, Budget budget) {
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int root : new PostDominatorRoots(graph, budget).find()) {
      roots.add(graph.block(root));
      sources.add(graph.size());
      targets.add(root);
    }
    Digraph predecessors = graph.predecessors();
    for (int node = 0; node < graph.size(); node++) {
      int degree = ignored.contains(graph.block(node)) ? 0 : predecessors.degree(node);
      for (int index = 0; index < degree; index++) {
        sources.add(node);
        targets.add(predecessors.target(node, index));
      }
    }
    Digraph backwards = Digraph.of(graph.size() + 1, sources.toArray(), targets.toArray());
    tree = new DominatorTree(backwards, backwards.reversed(), graph.size(), budget);
  }

  public List<Block> roots() {
    return roots;
  }

  /** Returns the tree over block indices. The virtual exit's index is the number of blocks. */
  public DominatorTree tree() {
    return tree;
  }
}
