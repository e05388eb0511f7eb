package dev.stride.core.ir;

import dev.stride.core.math.Digraph;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;

/** Checks that a phi is at the top of its block, with a dominating value for each edge. */
final class PhiVerifier {
  private final Budget budget;

  // Both are indexed by block, and are all zero again after each valid phi.
  private int[] unmatchedEdges = {};
  private int[] firstEntry = {};

  PhiVerifier(Budget budget) {
    this.budget = budget;
  }

  void verify(Operation phi) {
    Operation previous = phi.prevNode();
    if (previous != null && !previous.hasTrait(Trait.PHI)) {
      throw invalid(phi, "phis must come first in their block, but this one follows %s", previous);
    }
    FlowGraph graph = phi.block().parent().cfg();
    if (unmatchedEdges.length < graph.size()) {
      unmatchedEdges = new int[graph.size()];
      firstEntry = new int[graph.size()];
    }
    Digraph predecessors = graph.predecessors();
    int node = phi.block().index();
    budget.tick(predecessors.degree(node));
    for (int index = 0; index < predecessors.degree(node); index++) {
      unmatchedEdges[predecessors.target(node, index)]++;
    }
    for (int index = 0; index < phi.numOperands(); index++) {
      matchEntry(phi, index);
    }
    for (int index = 0; index < predecessors.degree(node); index++) {
      int predecessor = predecessors.target(node, index);
      if (unmatchedEdges[predecessor] > 0) {
        throw invalid(phi, "phi lacks a value for an edge from %s", graph.block(predecessor));
      }
      firstEntry[predecessor] = 0;
    }
  }

  private void matchEntry(Operation phi, int index) {
    Block source = IncomingBlocks.block(phi, index);
    Value value = phi.operand(index);
    boolean isLocal = source.parent == phi.block().parent;
    if (!isLocal || unmatchedEdges[source.index()] == 0) {
      throw isLocal && firstEntry[source.index()] > 0
          ? invalid(phi, "phi has more values for %s than there are edges from it", source)
          : invalid(phi, "phi names %s, which is not a predecessor of %s", source, phi.block());
    }
    unmatchedEdges[source.index()]--;
    if (firstEntry[source.index()] == 0) {
      firstEntry[source.index()] = index + 1;
    } else if (phi.operand(firstEntry[source.index()] - 1) != value) {
      throw invalid(phi, "phi has two different values for the edges from %s", source);
    }
    if (!Dominance.dominatesEdge(value, source, phi.block())) {
      String format = "the definition of %s does not dominate the edge from %s";
      throw new VerifierException(phi, ErrorCode.DOMINANCE, format, value, source);
    }
  }

  private static VerifierException invalid(Operation phi, String format, Object... arguments) {
    return new VerifierException(phi, ErrorCode.INVALID_PHI, format, arguments);
  }
}
