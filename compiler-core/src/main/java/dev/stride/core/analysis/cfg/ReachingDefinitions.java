package dev.stride.core.analysis.cfg;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.Region;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for one variable at a time, which definition reaches each read and where phis are needed,
 * like {@code llvm::IDFCalculator}. The time depends on the variable's accesses and phis, not on
 * the size of the function. A <i>source</i> is a block that defines the variable or has a phi.
 */
public final class ReachingDefinitions {
  /** The source that is returned where no definition reaches. */
  public static final int NONE = DominatorTree.NONE;

  private static final int ENTRY = 0;

  /** The limit on the search for a common dominator, which only serves to save time. */
  private static final int MAX_CLIMB = 64;

  private final Region region;
  private final AnalysisManager analyses;
  private final DominatorTree tree;
  private @Nullable DominanceFrontiers frontiers;

  // A block or frontier cell is in one of these sets if its entry equals the current epoch.
  private final int[] defining;
  private final int[] hasPhi;
  private final int[] explored;
  private int[] visitedCells = {};
  private int epoch;

  private final IntList sourceRanks = new IntList();
  private final IntList stack = new IntList();

  // From each dominator-tree rank in breaks up to the next, nearest holds the closest source.
  private final IntList breaks = new IntList();
  private final IntList nearest = new IntList();

  public ReachingDefinitions(Region region, AnalysisManager analyses) {
    this.region = region;
    this.analyses = analyses;
    this.tree = region.cfg().dominators();
    this.defining = new int[region.numBlocks()];
    this.hasPhi = new int[region.numBlocks()];
    this.explored = new int[region.numBlocks()];
  }

  /**
   * Analyzes a new variable. Queries are then valid for the readers, and for the predecessors of
   * each phi block that a query leads to.
   *
   * @param definitions the reachable blocks that define it, each once
   * @param readers the reachable blocks that read it before they define it; at least one
   */
  public void compute(IntList definitions, IntList readers) {
    // Most variables live in a small part of the function, and phis outside that would be dead.
    int scope = commonDominator(definitions, readers);
    computeWithin(scope, definitions);
    if (scope != ENTRY && isLiveInto(scope, readers)) {
      computeWithin(ENTRY, definitions);
    }
  }

  /** Returns a common dominator of the blocks: the nearest one, if that is quick to find. */
  private int commonDominator(IntList definitions, IntList readers) {
    int first = readers.get(0);
    int last = first;
    for (int index = 0; index < definitions.size() + readers.size(); index++) {
      int block =
          index < readers.size() ? readers.get(index) : definitions.get(index - readers.size());
      first = tree.rank(block) < tree.rank(first) ? block : first;
      last = tree.rank(block) > tree.rank(last) ? block : last;
    }
    int aboveFirst = first;
    int aboveLast = last;
    for (int step = 0; step < MAX_CLIMB; step++) {
      if (tree.dominates(aboveFirst, last)) {
        return aboveFirst;
      } else if (tree.dominates(aboveLast, first)) {
        return aboveLast;
      }
      aboveFirst = tree.idom(aboveFirst);
      aboveLast = tree.idom(aboveLast);
    }
    return ENTRY;
  }

  private void computeWithin(int scope, IntList definitions) {
    epoch++;
    sourceRanks.clear();
    for (int index = 0; index < definitions.size(); index++) {
      int block = definitions.get(index);
      defining[block] = epoch;
      sourceRanks.add(tree.rank(block));
      if (block != scope) {
        stack.add(block);
      }
    }
    while (!stack.isEmpty()) {
      addFrontier(stack.removeLast(), scope);
    }
    cutRanksIntoIntervals();
  }

  /** Places a phi in each block of a source's frontier that lies within the scope. */
  private void addFrontier(int source, int scope) {
    if (frontiers == null) {
      frontiers = analyses.get(DominanceFrontiers.ANALYSIS, region);
      visitedCells = new int[frontiers.cellCount()];
    }
    for (int list = frontiers.of(source);
        list != DominanceFrontiers.END && visitedCells[list] != epoch;
        list = frontiers.rest(list)) {
      analyses.budget().tick();
      int block = frontiers.member(list);
      if (!tree.dominates(scope, tree.idom(block))) {
        return;
      }
      visitedCells[list] = epoch;
      if (hasPhi[block] != epoch && defining[block] != epoch) {
        sourceRanks.add(tree.rank(block));
        stack.add(block);
      }
      hasPhi[block] = epoch;
    }
  }

  private void cutRanksIntoIntervals() {
    breaks.clear();
    nearest.clear();
    sourceRanks.sort();
    for (int index = 0; index < sourceRanks.size(); index++) {
      int rank = sourceRanks.get(index);
      closeSubtreesBefore(rank);
      stack.add(tree.nodeAtRank(rank));
      breaks.add(rank);
      nearest.add(stack.last());
    }
    closeSubtreesBefore(tree.size());
  }

  private void closeSubtreesBefore(int rank) {
    while (!stack.isEmpty() && tree.rankAfterSubtree(stack.last()) <= rank) {
      breaks.add(tree.rankAfterSubtree(stack.removeLast()));
      nearest.add(stack.isEmpty() ? NONE : stack.last());
    }
  }

  /** Returns true if a reader may see the value from before the scope was entered. */
  private boolean isLiveInto(int scope, IntList readers) {
    boolean live = false;
    for (int index = 0; index < readers.size(); index++) {
      int reader = readers.get(index);
      if (defining[scope] == epoch) {
        live |= reader == scope;
      } else if (needsPhi(reader)) {
        explore(reader);
      } else {
        live |= follow(sourceAtStart(reader));
      }
    }
    Digraph predecessors = region.cfg().predecessors();
    while (!stack.isEmpty()) {
      int block = stack.removeLast();
      for (int index = 0; index < predecessors.degree(block); index++) {
        analyses.budget().tick();
        int predecessor = predecessors.target(block, index);
        live |= tree.isReachable(predecessor) && follow(sourceAtEnd(predecessor));
      }
    }
    return live;
  }

  /** Returns true if there is no source. A source that only has a phi is queued for a visit. */
  private boolean follow(int source) {
    if (source != NONE && defining[source] != epoch) {
      explore(source);
    }
    return source == NONE;
  }

  private void explore(int phiBlock) {
    if (explored[phiBlock] != epoch) {
      explored[phiBlock] = epoch;
      stack.add(phiBlock);
    }
  }

  /** Returns true if different definitions may reach the start of the block, which needs a phi. */
  public boolean needsPhi(int block) {
    return hasPhi[block] == epoch;
  }

  /** Returns the source of the variable's value at the end of a block, or {@link #NONE}. */
  public int sourceAtEnd(int block) {
    int interval = breaks.floorIndex(tree.rank(block));
    return interval < 0 ? NONE : nearest.get(interval);
  }

  /** Returns the source of the variable's value at the start of a block that needs no phi. */
  public int sourceAtStart(int block) {
    return block == ENTRY ? NONE : sourceAtEnd(tree.idom(block));
  }
}
