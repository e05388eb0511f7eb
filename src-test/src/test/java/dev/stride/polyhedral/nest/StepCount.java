package dev.stride.polyhedral.nest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds the iterations of a module's loops after a pass against those before it. */
final class StepCount {
  private static final int FACTOR = 4;
  private static final int SLACK = 24;

  /** How often the busiest block of a run is entered. */
  private static final class Rounds implements Tracer {
    private final Map<Block, Integer> entries = new HashMap<>();
    private int most;

    @Override
    public void entered(Block block, StackFrame frame) {
      most = Math.max(most, entries.merge(block, 1, Integer::sum));
    }
  }

  private record Version(IrModule module, Runs runs) {
    static Version of(String ir, long steps) {
      IrModule module = Core.read(SourceText.of(ir));
      return new Version(module, new Runs(module, steps));
    }

    RunOutcome run(String name, List<RuntimeValue> arguments, Rounds rounds) {
      Operation function =
          module.functions().stream()
              .filter(each -> Program.nameOf(each).equals("@" + name))
              .findAny()
              .orElseThrow();
      return runs.run(function, arguments, rounds);
    }
  }

  private final Version before;
  private final Version after;

  StepCount(String before, String after) {
    this.before = Version.of(before, 100_000);
    this.after = Version.of(after, 10_000_000);
  }

  /**
   * Runs a function of 64-bit arguments in both versions. It gives false, and tests nothing, if the
   * original takes long or has undefined behaviour.
   */
  boolean compare(String function, List<Long> input) {
    List<RuntimeValue> arguments =
        input.stream().<RuntimeValue>map(each -> Bits.of(each, Long.SIZE)).toList();
    Rounds old = new Rounds();
    RunOutcome expected = before.run(function, arguments, old);
    if (!expected.isComplete()) {
      return false;
    }
    Rounds now = new Rounds();
    RunOutcome actual = after.run(function, arguments, now);
    assertThat(now.most)
        .as("rounds of %s on %s", function, input)
        .isLessThanOrEqualTo(FACTOR * old.most + SLACK);
    assertThat(actual.results())
        .as("%s on %s: %s", function, input, actual.format())
        .isEqualTo(expected.results());
    return true;
  }
}
