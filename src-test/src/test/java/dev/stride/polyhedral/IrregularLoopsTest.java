package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.scev.RandomLoops;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * Regenerates loops with narrow counters that wrap, broken flags and early exits, and runs them on
 * every input. {@code -Dseeds=N} tries more.
 */
class IrregularLoopsTest {
  private static final class Writes implements Tracer {
    private final List<List<Long>> places = new ArrayList<>();
    private boolean ranNewLoop;

    @Override
    public void accessed(
        Machine machine, MemoryObject object, long offset, long size, boolean writes) {
      if (writes && !object.isLocal()) {
        places.add(List.of(offset, size));
      }
    }

    @Override
    public void entered(Block block, StackFrame frame) {
      ranNewLoop |= String.valueOf(block.name()).startsWith("polly.loop_header");
    }
  }

  @Test
  void theyWriteAndReturnWhatTheyDid() {
    int functions = 150 * Integer.getInteger("seeds", 1);
    String ir = RandomLoops.module(Long.getLong("firstSeed", 1), functions, true);
    String versioned = Core.ir(ir, "polly-codegen<process-unprofitable>");
    IrModule before = Core.read(SourceText.of(ir));
    IrModule after = Core.read(SourceText.of(versioned));
    Runs originalRuns = new Runs(before, 1000);
    Runs versionedRuns = new Runs(after, 1_000_000);
    Set<String> regenerated = new HashSet<>();
    for (int index = 0; index < before.functions().size(); index++) {
      Operation function = before.functions().get(index);
      String name = Program.nameOf(function);
      for (List<RuntimeValue> input :
          function.body().isEmpty() ? List.<List<RuntimeValue>>of() : Runs.allInputs(function)) {
        Writes expected = new Writes();
        RunOutcome ending = originalRuns.run(function, input, expected);
        if (ending.isComplete()) {
          Writes actual = new Writes();
          RunOutcome other = versionedRuns.run(after.functions().get(index), input, actual);
          Supplier<String> cause =
              () ->
                  input
                      + " "
                      + other.format()
                      + "\n"
                      + versioned.substring(versioned.indexOf(name + "(")).split("\n}", 2)[0];
          assertThat(other.kind()).as(cause).isEqualTo(ending.kind());
          assertThat(actual.places).as(cause).isEqualTo(expected.places);
          if (!ending.results().contains(RuntimeValue.POISON)) {
            assertThat(other.results()).as(cause).isEqualTo(ending.results());
          }
          if (actual.ranNewLoop) {
            regenerated.add(name);
          }
        }
      }
    }
    assertThat(regenerated).hasSizeGreaterThan(functions / 10);
  }
}
