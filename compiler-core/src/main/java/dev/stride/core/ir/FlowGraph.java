package dev.stride.core.ir;

import dev.stride.core.math.DepthFirstOrder;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A snapshot of a region's CFG. The node of a block is its {@link Block#index}. */
public final class FlowGraph {
  private final Region region;
  private final Block[] blocks;
  private final Digraph successors;
  private final Digraph predecessors;
  private @Nullable DominatorTree dominators;

  FlowGraph(Region region) {
    this.region = region;
    Budget budget = region.context().budget();
    blocks = new Block[region.numBlocks()];
    int[] firstEdge = new int[blocks.length + 1];
    IntList targets = new IntList();
    int count = 0;
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      block.index = count;
      blocks[count++] = block;
    }
    for (Block block : blocks) {
      budget.tick();
      Operation last = block.back();
      for (int index = 0; last != null && index < last.numSuccessors(); index++) {
        targets.add(last.successor(index).index());
      }
      firstEdge[block.index() + 1] = targets.size();
    }
    successors = new Digraph(firstEdge, targets.toArray());
    predecessors = successors.reversed();
  }

  public int size() {
    return blocks.length;
  }

  public Block block(int node) {
    return blocks[node];
  }

  public Digraph successors() {
    return successors;
  }

  /** Returns the reversed graph, in which a node's edges are sorted by predecessor. */
  public Digraph predecessors() {
    return predecessors;
  }

  /** Returns the reachable blocks in reverse postorder. */
  public List<Block> reversePostorder() {
    DepthFirstOrder order = dominators().depthFirstOrder();
    return Lists.tabulate(order.count(), at -> blocks[order.postorder(order.count() - 1 - at)]);
  }

  public DominatorTree dominators() {
    if (dominators == null) {
      dominators = new DominatorTree(successors, predecessors, 0, region.context().budget());
    }
    return dominators;
  }
}
