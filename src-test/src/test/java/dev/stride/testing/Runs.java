package dev.stride.testing;

import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.StandaloneEnvironment;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs the functions of one module many times, as the ground truth for an analysis. */
public final class Runs {
  private static final long STEPS = 100_000;

  private final IrModule module;
  private final Program program;
  private final long steps;

  public Runs(IrModule module) {
    this(module, STEPS);
  }

  /** A run of more steps ends as exhausted. */
  public Runs(IrModule module, long steps) {
    this.module = module;
    this.steps = steps;
    this.program = new Program(module, new AddressSpace(module));
  }

  /** Every combination of values of a function's parameters, which must be narrow integers. */
  public static List<List<RuntimeValue>> allInputs(Operation function) {
    return allInputs(function, List.of());
  }

  /** Likewise, with poison among the values of each. */
  public static List<List<RuntimeValue>> allInputsWithPoison(Operation function) {
    return allInputs(function, List.of(RuntimeValue.POISON));
  }

  private static List<List<RuntimeValue>> allInputs(
      Operation function, List<RuntimeValue> further) {
    List<List<RuntimeValue>> inputs = List.of(List.of());
    for (BlockArgument parameter : function.body().entry().arguments()) {
      int width = ((IntegerType) parameter.type()).width();
      List<RuntimeValue> values = new ArrayList<>(further);
      LongStream.range(0, 1L << width).forEach(value -> values.add(Bits.of(value, width)));
      inputs =
          inputs.stream()
              .flatMap(
                  start ->
                      values.stream()
                          .map(value -> Stream.concat(start.stream(), Stream.of(value)).toList()))
              .toList();
    }
    return inputs;
  }

  public RunOutcome run(Operation function, List<RuntimeValue> arguments, Tracer tracer) {
    try (ResourceMeter meter = new ResourceMeter(module.context().budget(), steps)) {
      return new Machine(program, new StandaloneEnvironment(program), meter)
          .withTracer(tracer)
          .run(program.compile(function), arguments);
    }
  }
}
