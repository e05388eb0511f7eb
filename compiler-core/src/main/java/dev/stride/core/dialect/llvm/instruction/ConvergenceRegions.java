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
 * Verifies convergence tokens against the CFG. Their regions must nest, and only a cycle's heart
 * may use a token that is defined outside the cycle. Unreachable code is exempt.
 */
final class ConvergenceRegions {
  /** An entry in the persistent stack of the tokens that may still be used. */
  private static final class LiveToken {
    final Operation token;
    final @Nullable LiveToken outer;
    final int depth;

    LiveToken(Operation token, @Nullable LiveToken outer) {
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

  /** The index of each block in reverse postorder. */
  private final int[] rank;

  /** Creates a verifier. {@code tokens} maps each user of a token to the token's definition. */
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

  /** Checks that regions nest: using a token ends the regions of all tokens defined after it. */
  private void verifyNesting() {
    @Nullable LiveToken[] atEnd = new LiveToken[graph.size()];
    for (Block block : order) {
      LiveToken live = atStart(block.index(), atEnd);
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        budget.tick();
        live = tokens.containsKey(op) ? usedBy(op, live) : live;
        live = Convergence.controlOf(op) != null ? new LiveToken(op, live) : live;
      }
      atEnd[block.index()] = live;
    }
  }

  /** Returns the tokens that are live on all forward edges into a block. */
  private @Nullable LiveToken atStart(int node, @Nullable LiveToken[] atEnd) {
    LiveToken live = null;
    boolean isFirst = true;
    for (int index = 0; index < graph.predecessors().degree(node); index++) {
      int source = graph.predecessors().target(node, index);
      if (tree.isReachable(source) && rank[source] < rank[node]) {
        live = isFirst ? atEnd[source] : common(live, atEnd[source]);
        isFirst = false;
      }
    }
    return live;
  }

  private @Nullable LiveToken common(@Nullable LiveToken first, @Nullable LiveToken second) {
    LiveToken left = first;
    LiveToken right = second;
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

  private LiveToken usedBy(Operation user, @Nullable LiveToken innermost) {
    Operation token = tokenOf(user);
    for (LiveToken live = innermost; live != null; live = live.outer) {
      budget.tick();
      if (live.token == token) {
        return live;
      }
    }
    throw VerifierException.of(
        user,
        "convergence regions must nest, but an older token is used between the definition of %s"
            + " and this use",
        token.result());
  }

  /**
   * Checks the token's uses in cycles that avoid its definition. Those cycles are the strongly
   * connected components, found by Kosaraju's algorithm, of the blocks where it is live-in.
   */
  private void verifyCycles(Operation token, List<Operation> users) {
    int defBlock = token.block().index();
    Map<Integer, List<Operation>> usersByBlock =
        users.stream().collect(Collectors.groupingBy(user -> user.block().index()));
    Set<Integer> live = new HashSet<>();
    searchBack(usersByBlock.keySet(), node -> node != defBlock && live.add(node));
    for (int root : live.stream().sorted(Comparator.comparingInt(node -> rank[node])).toList()) {
      List<Integer> component = searchBack(List.of(root), live::remove);
      if (component.size() > 1 || (!component.isEmpty() && hasSelfLoop(root))) {
        boolean isNatural = component.stream().allMatch(node -> tree.dominates(root, node));
        component.stream()
            .flatMap(node -> usersByBlock.getOrDefault(node, List.of()).stream())
            .forEach(user -> verifyHeart(user, isNatural && user.block().index() == root));
      }
    }
  }

  private boolean hasSelfLoop(int node) {
    Block block = graph.block(node);
    return block.terminator().successors().contains(block);
  }

  /** Returns the reachable nodes that a backward search finds while {@code takes} accepts them. */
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
