package dev.stride.core.analysis.cfg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.ir.Block;
import dev.stride.core.math.Digraph;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.support.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds each analysis of control flow against its definition, on random graphs. */
class ControlFlowTest {
  @Property(seed = "1")
  void aDominatorLiesOnEveryPathFromTheEntry(@ForAll Random random) {
    RandomFlow flow = new RandomFlow(random);
    DominatorTree tree = flow.graph.dominators();
    for (int node : flow.nodes()) {
      List<Integer> ancestors = new ArrayList<>();
      for (int above = node;
          tree.isReachable(node) && above != DominatorTree.NONE;
          above = tree.parent(above)) {
        ancestors.add(above);
      }
      assertThat(flow.nodes().stream().filter(other -> flow.dominates(other, node)))
          .containsExactlyInAnyOrderElementsOf(ancestors)
          .containsExactlyElementsOf(
              flow.nodes().stream().filter(other -> tree.dominates(other, node)).toList());
    }
  }

  @Property(seed = "2")
  void aPostDominatorLiesOnEveryPathToARoot(@ForAll Random random) {
    RandomFlow flow = new RandomFlow(random);
    PostDominators post = flow.analyses.get(PostDominators.ANALYSIS, flow.body);
    List<Integer> roots = post.roots().stream().map(Block::index).toList();
    for (int node : flow.nodes()) {
      List<Integer> reachedRoots =
          roots.stream().filter(flow.reached(node, RandomFlow.NOTHING)::contains).toList();
      assertThat(reachedRoots).isNotEmpty();
      if (roots.contains(node) || flow.successors(node).isEmpty()) {
        assertThat(reachedRoots).containsExactly(node);
      }
      for (int other : flow.nodes()) {
        assertThat(post.tree().dominates(other, node))
            .isEqualTo(Collections.disjoint(roots, flow.reached(node, other)));
      }
    }
  }

  @Property(seed = "3", tries = 500)
  void aFrontierIsWhereDominanceEnds(@ForAll Random random) {
    RandomFlow flow = new RandomFlow(random);
    Digraph frontiers = flow.analyses.get(DominanceFrontiers.ANALYSIS, flow.body).asGraph();
    for (int node : flow.nodes()) {
      List<Integer> expected =
          flow.nodes().stream()
              .filter(
                  join ->
                      flow.predecessors(join).stream().anyMatch(each -> flow.dominates(node, each)))
              .filter(join -> join == node || !flow.dominates(node, join))
              .toList();
      assertThat(
              IntStream.range(0, frontiers.degree(node))
                  .map(index -> frontiers.target(node, index)))
          .containsExactlyElementsOf(expected);
    }
  }

  @Property(seed = "4", tries = 500)
  void aLoopIsWhatReachesABackEdgeWithoutPassingItsHeader(@ForAll Random random) {
    RandomFlow flow = new RandomFlow(random);
    Map<Integer, List<Integer>> expected = new HashMap<>();
    for (int header : flow.nodes()) {
      List<Integer> latches =
          flow.predecessors(header).stream().filter(each -> flow.dominates(header, each)).toList();
      if (!latches.isEmpty()) {
        Predicate<Integer> returns =
            node ->
                flow.isReachable(node)
                    && !Collections.disjoint(latches, flow.reached(node, header));
        expected.put(
            header,
            flow.nodes().stream().filter(node -> node == header || returns.test(node)).toList());
      }
    }
    Loops loops = flow.analyses.get(Loops.ANALYSIS, flow.body);
    assertThat(loops.all().stream().map(loop -> loop.header().index()))
        .containsExactlyInAnyOrderElementsOf(expected.keySet());
    for (Loop loop : loops.all()) {
      int header = loop.header().index();
      List<Integer> members = expected.get(header);
      assertThat(loops.blocks(loop).stream().map(Block::index))
          .startsWith(header)
          .containsExactlyInAnyOrderElementsOf(members);
      assertThat(loop.depth())
          .isEqualTo(expected.values().stream().filter(each -> each.contains(header)).count());
      for (int node : members) {
        assertThat(loops.isExiting(loop, flow.graph.block(node)))
            .isEqualTo(!members.containsAll(flow.successors(node)));
      }
    }
  }

  @Property(seed = "5")
  void theSourceAtABlockIsTheLastOneOnEveryPathToIt(@ForAll Random random) {
    RandomFlow flow = new RandomFlow(random);
    ReachingDefinitions reaching = new ReachingDefinitions(flow.body, flow.analyses);
    List<Integer> reachable = flow.nodes().stream().filter(flow::isReachable).toList();
    for (int variable = 0; variable < 3; variable++) {
      int scope =
          variable == 0
              ? ReachingDefinitions.NONE
              : reachable.get(random.nextInt(reachable.size()));
      List<Integer> inScope =
          reachable.stream().filter(node -> scope < 0 || flow.dominates(scope, node)).toList();
      List<Integer> definitions =
          inScope.stream().filter(node -> node == scope || random.nextInt(4) == 0).toList();
      IntList list = new IntList();
      definitions.forEach(list::add);
      reaching.compute(list, scope);
      for (int node : inScope) {
        if (node != scope) {
          Set<Integer> arriving =
              lastSources(
                  flow,
                  node,
                  other -> definitions.contains(other) || reaching.isMeetingPoint(other));
          if (reaching.isMeetingPoint(node)) {
            assertThat(arriving).hasSizeGreaterThan(1);
          } else {
            assertThat(arriving).containsExactly(reaching.sourceAtStart(node));
          }
        }
      }
    }
  }

  /** Walks back along every path to the first source on it, or to the start of the function. */
  private static Set<Integer> lastSources(RandomFlow flow, int start, IntPredicate isSource) {
    Set<Integer> found = new HashSet<>();
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      int node = pending.pop();
      if (node == 0) {
        found.add(ReachingDefinitions.NONE);
      }
      for (int predecessor : flow.predecessors(node)) {
        if (flow.isReachable(predecessor) && seen.add(predecessor)) {
          (isSource.test(predecessor) ? found : pending).add(predecessor);
        }
      }
    }
    return found;
  }
}
