package dev.stride.core.analysis.cfg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.ir.Block;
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
          above = tree.idom(above)) {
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
    PostDominatorTree post = flow.analyses.get(PostDominatorTree.ANALYSIS, flow.body);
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
    DominanceFrontiers frontiers = flow.analyses.get(DominanceFrontiers.ANALYSIS, flow.body);
    for (int node : flow.nodes()) {
      List<Integer> expected =
          flow.nodes().stream()
              .filter(
                  join ->
                      flow.predecessors(join).stream().anyMatch(each -> flow.dominates(node, each)))
              .filter(join -> join == node || !flow.dominates(node, join))
              .toList();
      assertThat(
              IntStream.iterate(
                      frontiers.of(node), list -> list != DominanceFrontiers.END, frontiers::rest)
                  .map(frontiers::member))
          .containsExactlyInAnyOrderElementsOf(expected);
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
    LoopInfo loops = flow.analyses.get(LoopInfo.ANALYSIS, flow.body);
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

  @Property(seed = "5", tries = 3000)
  void aReaderSeesTheLastDefinitionOnEachPathToIt(@ForAll Random random) {
    RandomFlow flow = new RandomFlow(random);
    ReachingDefinitions reaching = new ReachingDefinitions(flow.body, flow.analyses);
    List<Integer> reachable = flow.nodes().stream().filter(flow::isReachable).toList();
    for (int variable = 0; variable < 3; variable++) {
      int top = reachable.get(random.nextInt(reachable.size()));
      List<Integer> below = reachable.stream().filter(node -> flow.dominates(top, node)).toList();
      List<Integer> definitions = below.stream().filter(node -> random.nextBoolean()).toList();
      List<Integer> readers = random.ints(2, 0, below.size()).mapToObj(below::get).toList();
      reaching.compute(unboxed(definitions), unboxed(readers));
      for (int reader : readers) {
        assertThat(claimedDefinitions(flow, reaching, definitions, reader))
            .isEqualTo(lastDefinitions(flow, definitions, reader));
      }
    }
  }

  private static IntList unboxed(List<Integer> numbers) {
    IntList list = new IntList();
    numbers.forEach(list::add);
    return list;
  }

  /** Follows the answers through meeting points, each of which must have different arrivals. */
  private static Set<Integer> claimedDefinitions(
      RandomFlow flow, ReachingDefinitions reaching, List<Integer> definitions, int reader) {
    Set<Integer> found = new HashSet<>();
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(reader));
    while (!pending.isEmpty()) {
      int node = pending.pop();
      List<Integer> sources = List.of(reaching.sourceAtStart(node));
      if (reaching.needsPhi(node)) {
        sources =
            flow.predecessors(node).stream()
                .filter(flow::isReachable)
                .map(reaching::sourceAtEnd)
                .distinct()
                .toList();
        assertThat(sources).hasSizeGreaterThan(1);
      }
      for (int source : sources) {
        if (source == ReachingDefinitions.NONE || definitions.contains(source)) {
          found.add(source);
        } else if (seen.add(source)) {
          pending.add(source);
        }
      }
    }
    return found;
  }

  /** Walks back along every path to the first definition on it, or to the start of the function. */
  private static Set<Integer> lastDefinitions(
      RandomFlow flow, List<Integer> definitions, int start) {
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
          (definitions.contains(predecessor) ? found : pending).add(predecessor);
        }
      }
    }
    return found;
  }
}
