package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the writes on the paths from a block's immediate dominator to the block. */
final class InterveningWrites {
  private final FlowGraph graph;
  private final Budget budget;

  /** The writers of each block, cut off once they exceed the search limit. */
  private final Map<Integer, List<Operation>> writers = new HashMap<>();

  InterveningWrites(FlowGraph graph, Budget budget) {
    this.graph = graph;
    this.budget = budget;
  }

  /** Returns the history at the start of a block, given that at the end of its dominator. */
  WriteHistory atStartOf(int block, WriteHistory ofDominator) {
    int dominator = graph.dominators().idom(block);
    if (graph.predecessors().degree(block) == 1) {
      return ofDominator;
    }
    Set<Integer> between = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(block));
    WriteHistory history = ofDominator;
    int effort = 0;
    while (!pending.isEmpty()) {
      int node = pending.remove();
      for (int index = 0; index < graph.predecessors().degree(node); index++) {
        int source = graph.predecessors().target(node, index);
        if (source != dominator && graph.dominators().isReachable(source) && between.add(source)) {
          pending.add(source);
          for (Operation writer : writers.computeIfAbsent(source, this::writersIn)) {
            history = new WriteHistory(writer, history);
            effort++;
          }
        }
        if (++effort > WriteHistory.MAX_STEPS) {
          return WriteHistory.unknown();
        }
      }
    }
    budget.tick(effort);
    return history;
  }

  private List<Operation> writersIn(int block) {

    List<Operation> found = new ArrayList<>();
    for (Operation op = graph.block(block).front();
        op != null && found.size() <= WriteHistory.MAX_STEPS;
        op = op.nextNode()) {
      budget.tick();
      if (!op.hasTrait(Trait.DEBUG) && (op.kind().effects(op) & Effect.WRITE) != 0) {
        found.add(op);
      }
    }
    return found;
  }
}
