package dev.stride.core.analysis.cfg;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.Region;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.IntList;
import org.jspecify.annotations.Nullable;

/**
 * For one variable at a time, which definition reaches each read and where several meet on the way.
 * The time for a variable depends on its accesses and their meeting points, not on the size of the
 * function.
 *
 * <p>A <i>source</i> is a block that defines the variable or where definitions meet.
 */
public final class ReachingDefinitions {
  /** No definition reaches. */
  public static final int NONE = DominatorTree.NONE;

  private static final int ENTRY = 0;

  /** A scope only saves time, so the search for one may not take much. */
  private static final int LONGEST_CLIMB = 64;

  private final Region region;
  private final AnalysisManager analyses;
  private final DominatorTree tree;
  private @Nullable DominanceFrontiers frontiers;

  // A block or a cell of a frontier is in one of these sets if its entry equals the attempt's
  // number.
  private final int[] defining;
  private final int[] meeting;
  private final int[] explored;
  private int[] visitedCells = {};
  private int attempt;

  private final IntList sourceRanks = new IntList();
  private final IntList stack = new IntList();

  // From each rank in breaks up to the next, the nearest dominating source is the one in nearest.
  private final IntList breaks = new IntList();
  private final IntList nearest = new IntList();

  public ReachingDefinitions(Region region, AnalysisManager analyses) {
    this.region = region;
    this.analyses = analyses;
    this.tree = region.graph().dominators();
    this.defining = new int[region.blockCount()];
    this.meeting = new int[region.blockCount()];
    this.explored = new int[region.blockCount()];
  }

  /**
   * Turns to a new variable. Answers hold for the readers, and for the predecessors of each meeting
   * point that an answer leads to.
   *
   * @param definitions the reachable blocks that define it, each once
   * @param readers the reachable blocks that read it before they define it; at least one
   */
  public void compute(IntList definitions, IntList readers) {
    // Most variables live in a small part of the function, and what meets outside it is dead.
    int scope = commonDominator(definitions, readers);
    computeWithin(scope, definitions);
    if (scope != ENTRY && isLiveInto(scope, readers)) {
      computeWithin(ENTRY, definitions);
    }
  }

  /** A block that dominates them all, and the nearest if that is quick to find. */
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
    for (int step = 0; step < LONGEST_CLIMB; step++) {
      if (tree.dominates(aboveFirst, last)) {
        return aboveFirst;
      } else if (tree.dominates(aboveLast, first)) {
        return aboveLast;
      }
      aboveFirst = tree.parent(aboveFirst);
      aboveLast = tree.parent(aboveLast);
    }
    return ENTRY;
  }

  private void computeWithin(int scope, IntList definitions) {
    attempt++;
    sourceRanks.clear();
    for (int index = 0; index < definitions.size(); index++) {
      int block = definitions.get(index);
      defining[block] = attempt;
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

  /** Makes meeting points of a source's frontier, as far as it lies within the scope. */
  private void addFrontier(int source, int scope) {
    if (frontiers == null) {
      frontiers = analyses.get(DominanceFrontiers.ANALYSIS, region);
      visitedCells = new int[frontiers.cellCount()];
    }
    for (int list = frontiers.of(source);
        list != DominanceFrontiers.END && visitedCells[list] != attempt;
        list = frontiers.rest(list)) {
      analyses.budget().tick();
      int block = frontiers.member(list);
      if (!tree.dominates(scope, tree.parent(block))) {
        return;
      }
      visitedCells[list] = attempt;
      if (meeting[block] != attempt && defining[block] != attempt) {
        sourceRanks.add(tree.rank(block));
        stack.add(block);
      }
      meeting[block] = attempt;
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

  /** Whether a reader may see the value that the variable had before the scope was entered. */
  private boolean isLiveInto(int scope, IntList readers) {
    boolean live = false;
    for (int index = 0; index < readers.size(); index++) {
      int reader = readers.get(index);
      if (defining[scope] == attempt) {
        live |= reader == scope;
      } else if (isMeetingPoint(reader)) {
        explore(reader);
      } else {
        live |= follow(sourceAtStart(reader));
      }
    }
    Digraph predecessors = region.graph().predecessors();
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

  /** True if there is no source. One that only passes on what meets there is explored in turn. */
  private boolean follow(int source) {
    if (source != NONE && defining[source] != attempt) {
      explore(source);
    }
    return source == NONE;
  }

  private void explore(int meetingPoint) {
    if (explored[meetingPoint] != attempt) {
      explored[meetingPoint] = attempt;
      stack.add(meetingPoint);
    }
  }

  /** Whether different definitions may arrive at the start of the block. */
  public boolean isMeetingPoint(int block) {
    return meeting[block] == attempt;
  }

  /** The source whose last value is the variable's at the end of a block, or {@link #NONE}. */
  public int sourceAtEnd(int block) {
    int interval = breaks.floorIndex(tree.rank(block));
    return interval < 0 ? NONE : nearest.get(interval);
  }

  /** The same for the start of a block that is no meeting point. */
  public int sourceAtStart(int block) {
    return block == ENTRY ? NONE : sourceAtEnd(tree.parent(block));
  }
}
