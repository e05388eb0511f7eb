package dev.stride.core.interpret.data;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.PointeeTypeInference;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.StandaloneEnvironment;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.CompiledFunction;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs one function of a module on arguments that are given as JSON-like data. */
public final class FunctionRun {
  /** The maximum number of accesses that a trace lists. */
  public static final int MAX_TRACE_LENGTH = 10_000;

  /** A request to run a function, whose name may be given with or without its {@code @}. */
  public record Request(String function, List<?> arguments, List<?> buffers, boolean traces) {}

  /** One read or write of a trace. */
  public record TracedAccess(Operation op, String buffer, long offset, long size, boolean writes) {}

  /**
   * The result of a run.
   *
   * @param printed the output, by the name of its stream
   * @param accesses the total number of accesses, which the trace may not all list; 0 if untraced
   */
  public record Report(
      RunOutcome outcome,
      List<@Nullable Object> results,
      List<Map<String, @Nullable Object>> buffers,
      Map<String, String> printed,
      long steps,
      List<TracedAccess> trace,
      long accesses) {}

  private final Program program;
  private final Notation notation;
  private final StandaloneEnvironment env;
  private final Machine machine;
  private final DataReader reader;
  private final DataWriter writer;
  private final List<TracedAccess> trace = new ArrayList<>();
  private final Map<MemoryObject, BufferCells> cells = new HashMap<>();
  private long accesses;

  private FunctionRun(Program program, Notation notation, ResourceMeter meter) {
    this.program = program;
    this.notation = notation;
    this.env = new StandaloneEnvironment(program);
    this.machine = new Machine(program, env, meter);
    this.reader = new DataReader(program, env, meter, notation);
    this.writer = new DataWriter(notation, machine, object -> 0);
  }

  /** Runs a function. Throws an {@link ArgumentException} if the request does not suit it. */
  public static Report of(IrModule module, Notation notation, Request order) {
    try (Program program = new Program(module, new AddressSpace(module));
        ResourceMeter meter = ResourceMeter.unlimited(module.context().budget())) {
      return new FunctionRun(program, notation, meter).run(order);
    }
  }

  private Report run(Request order) {
    Operation function = find(order.function);
    RunOutcome outcome;
    try {
      reader.readBuffers(order.buffers);
      List<RuntimeValue> arguments = arguments(function, order.arguments);
      for (DataReader.Buffer each : reader.buffers()) {
        cells.put(each.object(), new BufferCells(each.cells(), each.object().size()));
      }
      machine.withTracer(tracer(order.traces));
      outcome = start(function, arguments);
    } catch (StopException stop) {
      outcome = stop.at(function);
    }
    long steps = machine.meter().steps();
    machine.withTracer(Tracer.NONE);
    Map<String, String> printed = new TreeMap<>();
    for (String name : env.streams().names()) {
      printed.put(name, StringAttribute.decode(env.streams().text(name)));
    }
    machine.meter().liftLimit();
    try {
      return new Report(
          outcome, results(function, outcome), buffers(), printed, steps, trace, accesses);
    } catch (StopException stop) {
      // The results and buffers are too large to list.
      RunOutcome last = outcome.isComplete() ? stop.at(function) : outcome;
      return new Report(last, List.of(), List.of(), printed, steps, trace, accesses);
    }
  }

  private List<Map<String, @Nullable Object>> buffers() {
    List<Map<String, @Nullable Object>> buffers = new ArrayList<>();
    for (DataReader.Buffer each : reader.buffers()) {
      BufferCells written = cells.get(each.object());
      List<DataWriter.Cell> shown =
          written == null ? each.cells() : written.list(each.contents(), program);
      buffers.add(writer.buffer(each.object(), each.object().size(), each.contents(), shown));
    }
    return buffers;
  }

  private Operation find(String name) {
    Operation function = program.symbols().get(name.startsWith("@") ? name : "@" + name);
    if (function == null || !(function.kind() instanceof FunctionLike)) {
      List<String> known =
          Lists.map(program.module().functions(), each -> Program.nameOf(each).substring(1));
      throw new ArgumentException(Spelling.unknown("function", name, known));
    } else if (function.body().isEmpty()) {
      throw new ArgumentException(
          "the function '" + Spelling.abbreviate(name) + "' is only declared");
    }
    return function;
  }

  private List<RuntimeValue> arguments(Operation function, List<?> given) {
    List<BlockArgument> parameters = function.body().entry().arguments();
    if (parameters.size() != given.size()) {
      throw new ArgumentException(
          "the function takes %d arguments, but %d are given"
              .formatted(parameters.size(), given.size()));
    }
    return Lists.map(
        parameters,
        each ->
            reader.value(
                given.get(each.argNumber()),
                program.valueLayout(each.type()),
                notation.describeAsPosted(each),
                PointeeTypeInference.of(each, program),
                "argument " + (each.argNumber() + 1)));
  }

  /** Runs the function, after the module's constructors if it is {@code main}. */
  private RunOutcome start(Operation function, List<RuntimeValue> arguments) {
    for (CompiledFunction constructor :
        Program.nameOf(function).equals("@main") ? constructors() : List.<CompiledFunction>of()) {
      RunOutcome outcome = machine.run(constructor, List.of());
      if (outcome.kind() != RunOutcome.Kind.RETURNED) {
        return outcome;
      }
    }
    return machine.run(program.compile(function), arguments);
  }

  private List<CompiledFunction> constructors() {
    Operation list = program.symbols().get("@llvm.global_ctors");
    if (list == null
        || list.numOperands() == 0
        || !(list.operand(0).constantValue() instanceof ConstantAggregate entries)) {
      return List.of();
    }
    Map<Long, List<CompiledFunction>> byPriority = new TreeMap<>();
    for (Constant entry : entries.elements()) {
      if (entry.value() instanceof ConstantAggregate parts
          && parts.elements().size() > 1
          && parts.elements().get(1).value() instanceof GlobalSymbol symbol
          && symbol.function() != null) {
        Operation function = requireNonNull(symbol.definition());
        if (function.body().isEmpty() || !function.body().entry().arguments().isEmpty()) {
          throw StopException.unsupported("the constructor '%s' cannot be executed", symbol);
        }
        long priority = Values.integer(parts.elements().get(0)).orElse(0);
        byPriority
            .computeIfAbsent(priority, key -> new ArrayList<>())
            .add(program.compile(function));
      }
    }
    return byPriority.values().stream().flatMap(List::stream).toList();
  }

  private Tracer tracer(boolean traces) {
    return new Tracer() {
      @Override
      public void accessed(
          Machine running, MemoryObject object, long offset, long size, boolean writes) {
        if (writes && object.kind() == MemoryObject.Kind.BUFFER) {
          requireNonNull(cells.get(object)).noteWrite(offset, size, running.meter());
        }
        if (traces && accesses++ < MAX_TRACE_LENGTH) {
          Operation op = requireNonNull(running.currentOp());
          trace.add(new TracedAccess(op, writer.nameOf(object), offset, size, writes));
        }
      }
    };
  }

  private List<@Nullable Object> results(Operation function, RunOutcome outcome) {
    List<@Nullable Object> results = new ArrayList<>();
    List<Type> types = Program.resultsOf(function);
    for (RuntimeValue result : outcome.results()) {
      Type type = types.get(results.size());
      results.add(
          (result instanceof MemRefDescriptor view && view.isBounded())
              ? writer.elements(view, program.layout(((MemRefType) type).element()))
              : writer.value(result, program.layout(type)));
    }
    return results;
  }
}
