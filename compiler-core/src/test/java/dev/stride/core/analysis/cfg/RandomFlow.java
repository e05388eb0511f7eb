package dev.stride.core.analysis.cfg;

import dev.stride.core.Fixtures;
import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A random function of only branches, with brute-force answers about its paths. */
final class RandomFlow {
  static final int NOTHING = -1;

  final Region body;
  final FlowGraph graph;
  final AnalysisManager analyses = new AnalysisManager(Budget.unlimited());

  RandomFlow(Random random) {
    int size = 2 + random.nextInt(13);
    Supplier<String> label = () -> "label %b" + (1 + random.nextInt(size - 1));
    IntFunction<String> terminator =
        kind ->
            switch (kind) {
              case 0 -> "ret void";
              case 1, 2, 3 -> "br " + label.get();
              case 4 ->
                  "switch i1 %c, "
                      + label.get()
                      + " [i1 0, "
                      + label.get()
                      + " i1 1, "
                      + label.get()
                      + "]";
              default -> "br i1 %c, " + label.get() + ", " + label.get();
            };
    String blocks =
        Fixtures.lines(size, block -> "b" + block + ": " + terminator.apply(random.nextInt(9)));
    body = Fixtures.read("define void @f(i1 %c) {\n" + blocks + "}").functions().get(0).body();
    graph = body.cfg();
  }

  List<Integer> nodes() {
    return IntStream.range(0, graph.size()).boxed().toList();
  }

  List<Integer> successors(int node) {
    Operation terminator = graph.block(node).terminator();
    return IntStream.range(0, terminator.numSuccessors())
        .mapToObj(index -> terminator.successor(index).index())
        .toList();
  }

  List<Integer> predecessors(int node) {
    return nodes().stream().filter(other -> successors(other).contains(node)).toList();
  }

  /** The nodes on paths from {@code start} that never touch {@code avoided}. */
  Set<Integer> reached(int start, int avoided) {
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      int node = pending.pop();
      if (node != avoided && seen.add(node)) {
        pending.addAll(successors(node));
      }
    }
    return seen;
  }

  boolean isReachable(int node) {
    return reached(0, NOTHING).contains(node);
  }

  boolean dominates(int dominator, int node) {
    return isReachable(node) && !reached(0, dominator).contains(node);
  }
}
