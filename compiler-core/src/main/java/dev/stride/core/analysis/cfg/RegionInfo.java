package dev.stride.core.analysis.cfg;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisKey;
import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Region;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tree of single-entry single-exit regions, like {@code llvm::RegionInfo}. */
public final class RegionInfo {
  public static final AnalysisKey<RegionInfo> ANALYSIS =
      new AnalysisKey<>(
          RegionInfo.class, (region, analyses) -> new RegionInfo(region, Set.of(), analyses));

  private final FlowGraph graph;
  private final Set<Block> ignored;
  private final Budget budget;
  private final LoopInfo loops;
  private final DominatorTree dominators;
  private final DominatorTree postDominators;
  private final SESERegion root;
  private final Map<Block, SESERegion> innermost = new HashMap<>();
  private final Map<Block, SESERegion> largest = new HashMap<>();

  /** Builds the tree as if no edge led to the ignored blocks, which must have no successors. */
  public RegionInfo(Region body, Set<Block> ignored, AnalysisManager analyses) {
    this.graph = body.cfg();
    this.ignored = ignored;
    this.budget = analyses.budget();
    this.loops = analyses.get(LoopInfo.ANALYSIS, body);
    this.dominators = graph.dominators();
    this.postDominators = new PostDominatorTree(graph, ignored, budget).tree();
    this.root = new SESERegion(graph.block(0), null);
    int reachable = graph.reversePostorder().size();
    for (int rank = reachable - 1; rank >= 0; rank--) {
      findFrom(graph.block(dominators.nodeAtRank(rank)));
    }
    for (int rank = 0; rank < reachable; rank++) {
      place(graph.block(dominators.nodeAtRank(rank)));
    }
  }

  public SESERegion root() {
    return root;
  }

  /** Returns the innermost region that contains a reachable block. */
  public SESERegion innermost(Block block) {
    return requireNonNull(innermost.get(block));
  }

  /** Returns the largest region with this entry, other than the whole function, or null. */
  public @Nullable SESERegion largestFrom(Block entry) {
    return largest.get(entry);
  }

  /** Returns true if the region with this entry and exit contains the block. */
  public boolean liesBetween(Block entry, Block exit, Block block) {
    return dominates(entry, block) && !(dominates(exit, block) && dominates(entry, exit));
  }

  /** Returns the number of blocks in the region with this entry and exit. */
  public int sizeBetween(Block entry, Block exit) {
    return subtreeSize(entry) - (dominates(entry, exit) ? subtreeSize(exit) : 0);
  }

  private int subtreeSize(Block block) {
    return dominators.rankAfterSubtree(block.index()) - dominators.rank(block.index());
  }

  private boolean dominates(Block first, Block second) {
    return dominators.isReachable(second.index())
        && dominators.dominates(first.index(), second.index());
  }

  /** Returns the reachable predecessors of a block, once for each edge. */
  public List<Block> predecessors(Block block) {
    List<Block> sources = new ArrayList<>(2);
    for (BlockOperand edge = block.firstUse(); edge != null; edge = edge.nextUse()) {
      budget.tick();
      if (dominators.isReachable(edge.source().index())) {
        sources.add(edge.source());
      }
    }
    return sources;
  }

  /** Finds the regions with this entry. Each but the first must take in another back edge. */
  private void findFrom(Block entry) {
    List<Block> latches = predecessors(entry);
    latches.removeIf(source -> !dominates(entry, source));
    boolean isFirst = true;
    for (Block exit = postDominatorOf(entry);
        exit != null && (isFirst || !latches.isEmpty()) && !leavesLoopMidway(entry, exit);
        exit = nextExit(exit, entry)) {
      Block end = exit;
      Predicate<Block> isInside = latch -> liesBetween(entry, end, latch);
      budget.tick(1 + latches.size());
      if ((isFirst || latches.stream().anyMatch(isInside)) && isRegion(entry, exit)) {
        isFirst = false;
        latches.removeIf(isInside);
        add(entry, exit);
      }
      if (!dominates(entry, exit)) {
        return;
      }
    }
  }

  /**
   * Returns true if the back edge of the entry's loop would leave the region. That then holds for
   * every later exit too, since no post-dominator of this one is in the loop.
   */
  private boolean leavesLoopMidway(Block entry, Block exit) {
    Loop loop = loops.loopOf(entry);
    return loop != null && loop.header() != entry && !loop.contains(loops.loopOf(exit));
  }

  /** Returns the next exit to try, skipping the region that begins at the last one. */
  private @Nullable Block nextExit(Block last, Block entry) {
    SESERegion next = largest.get(last);
    return (next == null || next.exit() == entry) ? postDominatorOf(last) : next.exit();
  }

  private @Nullable Block postDominatorOf(Block block) {
    int node = postDominators.idom(block.index());
    return (node == DominatorTree.NONE || node == graph.size()) ? null : graph.block(node);
  }

  /** Adds a region, unless it is just a block that jumps to the exit. */
  private void add(Block entry, Block exit) {
    if (!entry.terminator().successors().equals(List.of(exit))) {
      SESERegion region = new SESERegion(entry, exit);
      SESERegion inner = largest.put(entry, region);
      if (inner == null) {
        innermost.put(entry, region);
      } else {
        region.adopt(inner);
      }
    }
  }

  private boolean isRegion(Block entry, Block exit) {
    Set<Block> seen = new HashSet<>(List.of(entry, exit));
    Deque<Block> pending = new ArrayDeque<>(entry.terminator().successors());
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      budget.tick();
      if (ignored.contains(block) || !seen.add(block)) {
        continue;
      } else if (!dominates(entry, block)
          || !predecessors(block).stream().allMatch(source -> liesBetween(entry, exit, source))) {
        return false;
      }
      SESERegion inner = largest.get(block);
      Block end = inner == null ? null : inner.exit();
      pending.addAll(
          (end == null || liesBetween(block, end, exit))
              ? block.terminator().successors()
              : List.of(end));
    }
    return true;
  }

  private void place(Block block) {
    int dominator = dominators.idom(block.index());
    SESERegion outer = dominator == DominatorTree.NONE ? root : innermost(graph.block(dominator));
    while (outer.exit() == block) {
      outer = requireNonNull(outer.parent());
    }
    SESERegion own = largest.get(block);
    if (own == null) {
      innermost.put(block, outer);
    } else {
      outer.adopt(own);
    }
  }
}
