package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.Budget;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What really happens in a nest, by tracing it in the interpreter. */
final class Collisions implements Tracer {
  /** One execution of an access. */
  record TracedAccess(
      Operation op,
      List<Integer> iteration,
      MemoryObject object,
      long offset,
      long size,
      boolean writes) {}

  final Operation function;
  final List<TracedAccess> trace = new ArrayList<>();
  private final LoopNest nest;
  private final Map<NestedLoop, Integer> iterations = new HashMap<>();
  private NestedLoop previous;

  /** It watches one function. */
  Collisions(Operation function, LoopNest nest) {
    this.function = function;
    this.nest = nest;
  }

  /** Of a module's first function, as its second calls it. */
  static Collisions of(IrModule module) {
    Operation function = module.functions().get(0);
    Collisions collisions =
        new Collisions(
            function, new LoopNest(function.body(), new AnalysisManager(Budget.unlimited())));
    RunOutcome ending =
        new Runs(module, 10_000_000).run(module.functions().get(1), List.of(), collisions);
    assertThat(ending.isComplete()).as(ending.format()).isTrue();
    return collisions;
  }

  @Override
  public void entered(Block block, StackFrame frame) {
    NestedLoop loop = nest.loopOf(block);
    if (loop != null && loop.header() == block) {
      iterations.put(loop, loop.contains(previous) ? iterations.get(loop) + 1 : 0);
    }
    previous = function.isProperAncestor(block.terminator()) ? loop : previous;
  }

  @Override
  public void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {
    List<Integer> iteration = new ArrayList<>();
    for (NestedLoop loop = nest.loopOf(machine.currentOp().block());
        loop != null;
        loop = loop.parent()) {
      iteration.add(0, iterations.get(loop));
    }
    trace.add(new TracedAccess(machine.currentOp(), iteration, object, offset, size, writes));
  }

  private int commonDepth(Operation source, Operation target) {
    NestedLoop loop = nest.loopOf(source.block());
    while (loop != null && !loop.contains(nest.loopOf(target.block()))) {
      loop = loop.parent();
    }
    return NestedLoop.depthOf(loop);
  }

  /**
   * The distances of all pairs of different executions that overlap, in the loops that both are in.
   */
  Set<List<Integer>> distances(Operation source, Operation target) {
    return distances(source, target, traced -> true, traced -> true, source == target);
  }

  /** Likewise for two accesses, of which a copy has one that reads and one that writes. */
  Set<List<Integer>> distances(LoopAccess source, LoopAccess target) {
    return distances(
        source.op(),
        target.op(),
        traced -> traced.writes == source.writes(),
        traced -> traced.writes == target.writes(),
        source.equals(target));
  }

  private Set<List<Integer>> distances(
      Operation source,
      Operation target,
      Predicate<TracedAccess> isSource,
      Predicate<TracedAccess> isTarget,
      boolean isOneAccess) {
    Set<List<Integer>> distances = new HashSet<>();
    List<TracedAccess> targets =
        trace.stream().filter(traced -> traced.op == target).filter(isTarget).toList();
    for (TracedAccess first : trace) {
      for (TracedAccess second :
          first.op == source && isSource.test(first) ? targets : List.<TracedAccess>of()) {
        if (first.object == second.object
            && first.offset < second.offset + second.size
            && second.offset < first.offset + first.size
            && !(isOneAccess && first.iteration.equals(second.iteration))) {
          distances.add(
              IntStream.range(0, commonDepth(source, target))
                  .mapToObj(level -> second.iteration.get(level) - first.iteration.get(level))
                  .toList());
        }
      }
    }
    return distances;
  }

  /** The level of the outermost loop with a distance, or -1. */
  static int carrierOf(List<Integer> distances) {
    return IntStream.range(0, distances.size())
        .filter(level -> distances.get(level) != 0)
        .findFirst()
        .orElse(-1);
  }

  /** Whether an answer allows for a collision at these distances. */
  static boolean covers(Dependence answer, List<Integer> distances) {
    int carrier = carrierOf(distances);
    if (carrier >= 0 && !answer.mayBeCarriedAt(carrier)) {
      return false;
    }
    if (!(answer instanceof Dependence.Vector vector)) {
      return answer instanceof Dependence.Confused;
    }
    return (carrier >= 0 || vector.isLoopIndependent())
        && IntStream.range(0, distances.size())
            .allMatch(level -> covers(vector.entries().get(level), distances.get(level)));
  }

  private static boolean covers(Dependence.Entry entry, int distance) {
    return (entry.distance() == null || entry.distance().intValue() == distance)
        && (distance > 0 ? entry.positive() : distance < 0 ? entry.negative() : entry.zero());
  }
}
