package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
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
import java.util.stream.IntStream;

/** What really happens in a nest, by tracing it in the interpreter. */
final class Collisions implements Tracer {
  /** One execution of an access. */
  record TracedAccess(Operation op, List<Integer> iteration, long offset, long size) {}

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
    trace.add(new TracedAccess(machine.currentOp(), iteration, offset, size));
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
    Set<List<Integer>> distances = new HashSet<>();
    List<TracedAccess> targets = trace.stream().filter(traced -> traced.op == target).toList();
    for (TracedAccess first : trace) {
      for (TracedAccess second : first.op == source ? targets : List.<TracedAccess>of()) {
        if (first.offset < second.offset + second.size
            && second.offset < first.offset + first.size
            && !first.equals(second)) {
          distances.add(
              IntStream.range(0, commonDepth(source, target))
                  .mapToObj(level -> second.iteration.get(level) - first.iteration.get(level))
                  .toList());
        }
      }
    }
    return distances;
  }
}
