package dev.stride.core.validate;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import java.util.HashSet;
import java.util.Set;

/** The observable behaviour of one run, and the blocks that it reached. */
record Observation(
    RunOutcome ending, Machine machine, MockEnvironment outside, Set<Block> reached, long steps) {
  /** Runs the source or the target. The caller must close the meter. */
  static Observation of(
      InitialState scenario, boolean original, int variant, ResourceMeter meter, Tracer watcher) {
    FunctionPair subject = scenario.subject;
    Program program = original ? subject.versions.original : subject.versions.rewritten;
    MockEnvironment outside = new MockEnvironment(scenario, program);
    Set<Block> reached = new HashSet<>();
    Machine machine =
        new Machine(program, outside, meter)
            .inVariant(variant)
            .watchedBy(
                new Tracer() {
                  @Override
                  public void entered(Block block, StackFrame frame) {
                    reached.add(block);
                    watcher.entered(block, frame);
                  }

                  @Override
                  public void accessed(
                      Machine running,
                      MemoryObject object,
                      long offset,
                      long size,
                      boolean writes) {
                    watcher.accessed(running, object, offset, size, writes);
                  }
                });
    RunOutcome ending =
        machine.run(program.routine(original ? subject.before : subject.after), scenario.arguments);
    meter.liftLimit();
    return new Observation(ending, machine.watchedBy(Tracer.NONE), outside, reached, meter.steps());
  }

  boolean uses(Nondeterminism freedom) {
    return machine.freedoms().contains(freedom);
  }
}
