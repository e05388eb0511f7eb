package dev.stride.core.interpret.compare;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.machine.Ending;
import dev.stride.core.machine.Frame;
import dev.stride.core.machine.Freedom;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Meter;
import dev.stride.core.machine.Tracer;
import java.util.HashSet;
import java.util.Set;

/** All that can be seen of one run from outside, and the blocks that it reached. */
record Observation(
    Ending ending, Machine machine, Outside outside, Set<Block> reached, long steps) {
  /** The caller closes the machine's meter. */
  static Observation of(
      Scenario scenario, boolean original, int variant, Meter meter, Tracer watcher) {
    Subject subject = scenario.subject;
    Program program = original ? subject.versions.original : subject.versions.rewritten;
    Outside outside = new Outside(scenario, program);
    Set<Block> reached = new HashSet<>();
    Machine machine =
        new Machine(program, outside, meter)
            .inVariant(variant)
            .watchedBy(
                new Tracer() {
                  @Override
                  public void entered(Block block, Frame frame) {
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
    Ending ending =
        machine.run(program.routine(original ? subject.before : subject.after), scenario.arguments);
    meter.liftLimit();
    return new Observation(ending, machine.watchedBy(Tracer.NONE), outside, reached, meter.steps());
  }

  boolean uses(Freedom freedom) {
    return machine.freedoms().contains(freedom);
  }
}
