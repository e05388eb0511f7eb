package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs generated regions before and after {@code polly-codegen}, on both sides of the check. {@code
 * -Dseeds=N} tries more.
 */
class PollyCodegenTest {
  /**
   * What a run did: its result, each access to the buffers in order, and what they hold at last.
   */
  private static final class Trace implements Tracer {
    private final List<String> events = new ArrayList<>();
    private final Set<String> sides = new HashSet<>();
    private final List<BitSet> touched = List.of(new BitSet(), new BitSet());
    private final BitSet written = new BitSet();
    private boolean hasOverlap;
    private RunOutcome ending;

    private static Object valueOf(Value value, Machine machine) {
      return value instanceof Constant
          ? new Bits(Values.integer(value).orElseThrow())
          : machine.frame().valueOf(value);
    }

    List<String> writes() {
      return events.stream().filter(event -> event.contains("<-")).toList();
    }

    @Override
    public void accessed(
        Machine machine, MemoryObject object, long offset, long size, boolean writes) {
      if (object.size() == 4800) {
        Operation op = machine.currentOp();
        Object stored = op.kind() == StoreOp.KIND ? valueOf(op.operand(0), machine) : "";
        noteBase(op, offset, size, writes);
        events.add(offset + (writes ? " <- " : " -> ") + size + stored);
      }
    }

    /** The order is kept, so a check that let overlapping buffers pass would show in no result. */
    private void noteBase(Operation op, long offset, long size, boolean writes) {
      if (String.valueOf(op.block().name()).startsWith("polly.stmt")) {
        Value address = op.operand(op.kind() == LoadOp.KIND ? 0 : 1);
        Value base = address.definingOp() == null ? address : address.definingOp().operand(0);
        int buffer = ((BlockArgument) base).argNumber() - 3;
        touched.get(buffer).set((int) offset, (int) (offset + size));
        written.set((int) offset, (int) (offset + (writes ? size : 0)));
        BitSet shared = (BitSet) written.clone();
        touched.forEach(shared::and);
        hasOverlap |= !shared.isEmpty();
      }
    }

    @Override
    public void entered(Block block, StackFrame frame) {
      String name = String.valueOf(block.name());
      if (name.startsWith("polly.start")) {
        touched.forEach(BitSet::clear);
        written.clear();
      }
      if (name.startsWith("polly.loop_header")) {
        sides.add("generated");
      } else if (name.contains(".pre_entry_bb")) {
        sides.add("original");
      } else if (name.startsWith("polly.stmt") && name.contains(".exit")) {
        sides.add("subregion");
      }
    }
  }

  private static Trace trace(IrModule module, Runs runs, List<RuntimeValue> input) {
    Trace trace = new Trace();
    trace.ending =
        runs.run(
            module.functions().stream()
                .filter(each -> Program.nameOf(each).contains("drive"))
                .findAny()
                .orElseThrow(),
            input,
            trace);
    return trace;
  }

  @ParameterizedTest
  @CsvSource({"mem2reg,polly-codegen<process-unprofitable>", "polly-canonicalize,polly-codegen"})
  void bothSidesOfTheCheckDoWhatTheOriginalDoes(String preparation, String pass) {
    int functions = 80 * Integer.getInteger("seeds", 1);
    Map<String, Integer> functionsBySide = new TreeMap<>();
    for (int seed = 0; seed < functions; seed++) {
      String before = Core.ir(RandomRegion.module(seed), preparation);
      sidesTaken(before, Core.ir(before, pass), new Random(seed))
          .forEach(side -> functionsBySide.merge(side, 1, Integer::sum));
    }
    assertThat(functionsBySide.get("generated"))
        .as("%s", functionsBySide)
        .isGreaterThan(functions / 2);
    assertThat(functionsBySide.get("original"))
        .as("%s", functionsBySide)
        .isGreaterThan(functions / 2);
    assertThat(functionsBySide.get("subregion"))
        .as("%s", functionsBySide)
        .isGreaterThan(functions / 5);
  }

  private static Set<String> sidesTaken(String before, String after, Random random) {
    IrModule original = Core.read(SourceText.of(before));
    IrModule versioned = Core.read(SourceText.of(after));
    Runs originalRuns = new Runs(original, 30_000);
    Runs versionedRuns = new Runs(versioned, 3_000_000);
    Set<String> sides = new HashSet<>();
    for (int count = 0; count < 12; count++) {
      List<RuntimeValue> input = RandomRegion.input(random);
      Trace expected = trace(original, originalRuns, input);
      if (expected.ending.isComplete()) {
        Trace actual = trace(versioned, versionedRuns, input);
        Supplier<String> cause = () -> "on " + input + ", " + actual.ending.format() + "\n" + after;
        assertThat(actual.ending.results()).as(cause).isEqualTo(expected.ending.results());
        if (after.contains("polly.preload")) {
          // An invariant load comes early and only once, but must be one that the original makes
          // too.
          assertThat(actual.writes()).as(cause).isEqualTo(expected.writes());
          assertThat(expected.events).as(cause).containsAll(actual.events);
        } else {
          assertThat(actual.events).as(cause).isEqualTo(expected.events);
        }
        assertThat(actual.hasOverlap).as(cause).isFalse();
        sides.addAll(actual.sides);
      }
    }
    return sides;
  }

  @Test
  void theOutputIsTheSameOnEveryRunAndASecondRunChangesNothing() {
    int regenerated = 0;
    for (int seed = 0; seed < 15; seed++) {
      String ir = RandomRegion.module(seed);
      String once = Core.ir(ir, "polly-canonicalize,polly-codegen");
      assertThat(Core.ir(ir, "polly-canonicalize,polly-codegen")).isEqualTo(once);
      assertThat(Core.ir(once, "polly-codegen")).isEqualTo(once);
      regenerated += once.contains("polly.start") ? 1 : 0;
    }
    assertThat(regenerated).isGreaterThan(7);
  }

  @Test
  void llvmAcceptsWhatIsGenerated() {
    Llvm.require();
    int regenerated = 0;
    for (int seed = 0; seed < 15; seed++) {
      String ir = Core.ir(RandomRegion.module(seed), "mem2reg,polly-codegen<process-unprofitable>");
      assertThat(Llvm.opt(ir, "-disable-output").clean()).isEmpty();
      regenerated += ir.contains("polly.start") ? 1 : 0;
    }
    assertThat(regenerated).isGreaterThan(7);
  }
}
