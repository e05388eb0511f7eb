package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks how convergence tokens lie in the flow graph: their regions must nest, and only the heart
 * of a loop may use a token that is defined outside its cycle. Unreachable code is exempt.
 */
final class ConvergenceRegions {
  /** A token that may still be used, and the one that was innermost when it was defined. */
  private static final class Open {
    final Operation token;
    final @Nullable Open outer;
    final int depth;

    Open(Operation token, @Nullable Open outer) {
      this.token = token;
      this.outer = outer;
      this.depth = outer == null ? 0 : outer.depth + 1;
    }
  }

  private final FlowGraph graph;
  private final DominatorTree tree;
  private final Map<Operation, Operation> tokens;
  private final Budget budget;
  private final List<Block> order;

  /** Each block's place in reverse postorder. */
  private final int[] rank;

  /** {@code tokens} maps each call that uses a token to the definition of that token. */
  ConvergenceRegions(FlowGraph graph, Map<Operation, Operation> tokens, Budget budget) {
    this.graph = graph;
    this.tree = graph.dominators();
    this.tokens = tokens;
    this.budget = budget;
    this.order = graph.reversePostorder();
    this.rank = new int[graph.size()];
    IntStream.range(0, order.size()).forEach(place -> rank[order.get(place).index()] = place);
  }

  void verify() {
    verifyNesting();
    tokens.keySet().stream()
        .filter(user -> tree.isReachable(user.block().index()))
        .collect(Collectors.groupingBy(this::tokenOf, LinkedHashMap::new, Collectors.toList()))
        .forEach(this::verifyCycles);
  }

  private Operation tokenOf(Operation user) {
    return requireNonNull(tokens.get(user));
  }

  /** The use of a token ends the regions of all that were defined after it. */
  private void verifyNesting() {
    @Nullable Open[] atEnd = new Open[graph.size()];
    for (Block block : order) {
      Open open = atStart(block.index(), atEnd);
      for (Operation op = block.first(); op != null; op = op.next()) {
        budget.tick();
        open = tokens.containsKey(op) ? usedBy(op, open) : open;
        open = Convergence.controlOf(op) != null ? new Open(op, open) : open;
      }
      atEnd[block.index()] = open;
    }
  }

  /** What is open on all edges into a block, except those that close a cycle. */
  private @Nullable Open atStart(int node, @Nullable Open[] atEnd) {
    Open open = null;
    boolean isFirst = true;
    for (int index = 0; index < graph.predecessors().degree(node); index++) {
      int source = graph.predecessors().target(node, index);
      if (tree.isReachable(source) && rank[source] < rank[node]) {
        open = isFirst ? atEnd[source] : common(open, atEnd[source]);
        isFirst = false;
      }
    }
    return open;
  }

  private @Nullable Open common(@Nullable Open first, @Nullable Open second) {
    Open left = first;
    Open right = second;
    while (left != right && left != null && right != null) {
      budget.tick();
      if (left.depth >= right.depth) {
        left = left.outer;
      } else {
        right = right.outer;
      }
    }
    return left == right ? left : null;
  }

  private Open usedBy(Operation user, @Nullable Open innermost) {
    Operation token = tokenOf(user);
    for (Open open = innermost; open != null; open = open.outer) {
      budget.tick();
      if (open.token == token) {
        return open;
      }
    }
    throw VerifierException.of(
        user,
        "convergence regions must nest, but an older token is used between the definition of %s"
            + " and this use",
        token.result());
  }

  /**
   * Finds the strongly connected components of the blocks where a token is live on entry, by
   * Kosaraju's algorithm. Their cycles are those that avoid its definition.
   */
  private void verifyCycles(Operation token, List<Operation> users) {
    int home = token.block().index();
    Map<Integer, List<Operation>> usersByBlock =
        users.stream().collect(Collectors.groupingBy(user -> user.block().index()));
    Set<Integer> live = new HashSet<>();
    searchBack(usersByBlock.keySet(), node -> node != home && live.add(node));
    for (int root : live.stream().sorted(Comparator.comparingInt(node -> rank[node])).toList()) {
      List<Integer> component = searchBack(List.of(root), live::remove);
      if (component.size() > 1 || (!component.isEmpty() && leadsToItself(root))) {
        boolean isNatural = component.stream().allMatch(node -> tree.dominates(root, node));
        component.stream()
            .flatMap(node -> usersByBlock.getOrDefault(node, List.of()).stream())
            .forEach(user -> verifyHeart(user, isNatural && user.block().index() == root));
      }
    }
  }

  private boolean leadsToItself(int node) {
    Block block = graph.block(node);
    return block.terminator().successors().contains(block);
  }

  /** Walks against the edges through the reachable nodes that {@code takes}, and gives those. */
  private List<Integer> searchBack(Collection<Integer> starts, Predicate<Integer> takes) {
    List<Integer> found = new ArrayList<>(starts.stream().filter(takes).toList());
    for (int next = 0; next < found.size(); next++) {
      int node = found.get(next);
      for (int index = 0; index < graph.predecessors().degree(node); index++) {
        budget.tick();
        int source = graph.predecessors().target(node, index);
        if (tree.isReachable(source) && takes.test(source)) {
          found.add(source);
        }
      }
    }
    return found;
  }

  private void verifyHeart(Operation user, boolean isInHeader) {
    if (Convergence.controlOf(user) != Convergence.Control.LOOP) {
      throw VerifierException.of(
          user,
          "%s is defined outside this cycle, so only 'llvm.experimental.convergence.loop' can use"
              + " it here",
          tokenOf(user).result());
    } else if (!isInHeader) {
      throw VerifierException.of(
          user,
          "%s is defined outside this cycle, so its use must dominate all blocks of the cycle",
          tokenOf(user).result());
    }
  }
}
