package dev.stride.core.analysis.cfg;

import dev.stride.core.analysis.Analyses;
import dev.stride.core.ir.Region;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.IntList;

/**
 * For one variable at a time, which definition reaches a block and where several meet. The time for
 * a variable depends on its definitions and their meeting points, not on the size of the function.
 *
 * <p>A <i>source</i> is a block that defines the variable or where definitions meet.
 */
public final class ReachingDefinitions {
  /** No definition reaches; or, as a scope, the whole function. */
  public static final int NONE = DominatorTree.NONE;

  private final Region region;
  private final Analyses analyses;
  private final DominatorTree tree;

  // A block is a source or a meeting point if its entry equals the current variable's number.
  private final int[] sourceOf;
  private final int[] meetingOf;
  private int variable;

  private final IntList sourceRanks = new IntList();
  private final IntList stack = new IntList();

  // From each rank in breaks up to the next, the nearest dominating source is the one in nearest.
  private final IntList breaks = new IntList();
  private final IntList nearest = new IntList();

  public ReachingDefinitions(Region region, Analyses analyses) {
    this.region = region;
    this.analyses = analyses;
    this.tree = region.graph().dominators();
    this.sourceOf = new int[region.blockCount()];
    this.meetingOf = new int[region.blockCount()];
  }

  /**
   * Turns to a new variable.
   *
   * @param definitions the reachable blocks that define it, each once
   * @param scope a defining block that dominates all the others, if there is one; only blocks that
   *     it strictly dominates may then be asked about
   */
  public void compute(IntList definitions, int scope) {
    variable++;
    sourceRanks.clear();
    for (int index = 0; index < definitions.size(); index++) {
      addSource(definitions.get(index));
    }
    if (scope == NONE || definitions.size() > 1) {
      findMeetings(scope);
    }
    stack.clear();
    cutRanksIntoIntervals();
  }

  private void addSource(int block) {
    if (sourceOf[block] != variable) {
      sourceOf[block] = variable;
      sourceRanks.add(tree.rank(block));
      stack.add(block);
    }
  }

  /** The iterated dominance frontier, less what lies outside the scope. */
  private void findMeetings(int scope) {
    Digraph frontiers = analyses.get(DominanceFrontiers.ANALYSIS, region).asGraph();
    while (!stack.isEmpty()) {
      int source = stack.removeLast();
      analyses.budget().tick(1 + frontiers.degree(source));
      for (int index = 0; index < frontiers.degree(source); index++) {
        int meeting = frontiers.target(source, index);
        if (scope == NONE || (meeting != scope && tree.dominates(scope, meeting))) {
          meetingOf[meeting] = variable;
          addSource(meeting);
        }
      }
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

  /** Whether different definitions may arrive at the start of the block. */
  public boolean isMeetingPoint(int block) {
    return meetingOf[block] == variable;
  }

  /**
   * The source whose last value is the variable's at the end of a reachable block, or {@link
   * #NONE}.
   */
  public int sourceAtEnd(int block) {
    int interval = breaks.floorIndex(tree.rank(block));
    return interval < 0 ? NONE : nearest.get(interval);
  }

  /** The same for the start of a reachable block that is no meeting point. */
  public int sourceAtStart(int block) {
    return block == 0 ? NONE : sourceAtEnd(tree.parent(block));
  }
}
