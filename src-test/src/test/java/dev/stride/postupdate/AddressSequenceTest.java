package dev.stride.postupdate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.IrModule;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Environment;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.Tracer;
import dev.stride.testing.Core;
import dev.stride.testing.Mlir;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Traces generated kernels before and after the pass. {@code -Dseeds=N} tries more. */
class AddressSequenceTest {
  private static final String PASS = "vpto-soft-postupdate";
  private static final long SIZE = 1L << 60;
  private static final long[] ARGUMENTS = {
    0, 1, 8, 24, 100, -1, -8, 40000, 1L << 31, (1L << 32) + 64
  };

  /** Memory without end, which notes each access. */
  private static final class Trace implements Environment, Tracer {
    final List<String> accesses = new ArrayList<>();

    @Override
    public ObjectBytes initialContents(MemoryObject object, Machine machine) {
      return ObjectBytes.zeroed(machine.meter(), object.size());
    }

    @Override
    public void call(
        MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
      throw new AssertionError("a kernel calls nothing");
    }

    @Override
    public void accessed(
        Machine machine, MemoryObject object, long offset, long size, boolean writes) {
      accesses.add(machine.currentOp().kind() + " " + (offset - SIZE / 2) + " " + size);
    }
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 2));
  }

  /** For each of some inputs the accesses, or null if the run is undefined. */
  private static List<List<String>> traces(String ir, long seed) {
    IrModule module = Mlir.read(ir);
    Program program = new Program(module, new AddressSpace(module));
    Random random = new Random(seed);
    List<List<String>> traces = new ArrayList<>();
    for (int run = 0; run < 6; run++) {
      MemoryObject memory = new MemoryObject(MemoryObject.Kind.BUFFER, "memory", SIZE, SIZE);
      List<RuntimeValue> arguments =
          new ArrayList<>(List.of(memory.at(SIZE / 2), memory.at(SIZE / 2 + 1000)));
      IntStream.of(64, 64, 32, 16, 8, 1)
          .forEach(
              width -> arguments.add(Bits.of(ARGUMENTS[random.nextInt(ARGUMENTS.length)], width)));
      Trace trace = new Trace();
      RunOutcome ending =
          new Machine(program, trace, ResourceMeter.unlimited(module.context().budget()))
              .withTracer(trace)
              .run(program.compile(module.functions().get(0)), arguments);
      assertThat(ending.kind())
          .as(ending.format())
          .isIn(RunOutcome.Kind.RETURNED, RunOutcome.Kind.UNDEFINED);
      traces.add(ending.isComplete() ? trace.accesses : null);
    }
    return traces;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyAddressStaysAndASecondRunChangesNothing(int seed) {
    Random random = new Random(seed);
    Map<String, Integer> totals = new HashMap<>();
    for (int count = 0; count < 300; count++) {
      String ir = RandomKernel.generate(random);
      CompileResult.Success success = Core.success(ir, PASS);
      String result = success.ir().toString();
      List<List<String>> before = traces(ir, count);
      List<List<String>> after = traces(result, count);
      for (int run = 0; run < before.size(); run++) {
        if (before.get(run) != null) {
          assertThat(after.get(run)).as(ir + result).isEqualTo(before.get(run));
          success
              .metrics()
              .passes()
              .get(0)
              .counters()
              .forEach((name, amount) -> totals.merge(name, amount, Integer::sum));
        }
      }
      assertThat(Core.ir(result, PASS)).as(ir).isEqualTo(result);
    }
    assertThat(totals)
        .hasSize(5)
        .allSatisfy((name, total) -> assertThat(total).as(name).isGreaterThan(100));
  }
}
