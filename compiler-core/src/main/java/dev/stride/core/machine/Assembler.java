package dev.stride.core.machine;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Translates a function into a {@link CompiledFunction}. Each op emits its own steps here. */
public final class Assembler {
  /**
   * The metadata or attribute of a condition that only says which of two equivalent versions is
   * faster. It counts as true where new code is tested on small inputs.
   */
  public static final String HEURISTIC = "polly.heuristic";

  private static final int BYTES_PER_SCALAR = 32;
  private static final int BYTES_PER_FUNCTION = 1024;
  private static final int BYTES_PER_STEP = 96;

  /** A jump target. It may be used before it is bound to a step. */
  public static final class Label {
    int step;
  }

  private final Linker linker;
  private final Budget budget;
  final List<Step> steps = new ArrayList<>();
  final List<Operation> owners = new ArrayList<>();
  final List<@Nullable RuntimeValue> template = new ArrayList<>();
  final Map<Value, Integer> registerOf = new HashMap<>();
  private final Map<Block, Label> labels = new HashMap<>();
  private final Map<Operation, Integer> states = new HashMap<>();
  private final Deque<Consumer<Operation>> exits = new ArrayDeque<>();
  private Operation current;
  long footprint;

  private Assembler(Operation source, Linker linker, Budget budget) {
    this.current = source;
    this.linker = linker;
    this.budget = budget;
  }

  /** Compiles the steps that {@code body} emits. Every path through them must return. */
  public static CompiledFunction assemble(
      Operation source,
      List<? extends Value> parameters,
      List<Type> results,
      Linker linker,
      Budget budget,
      Executable body) {
    // The code of a constant expression is dropped at once, so it is not charged.
    ResourceMeter.allocateCode(
        budget, source.kind() instanceof FunctionLike ? BYTES_PER_FUNCTION : 0);
    Assembler code = new Assembler(source, linker, budget);
    code.translate(source, body);
    code.emit(
        frame -> {
          throw StopException.unsupported(
              "control reaches the end of a block that does not say where to go on");
        });
    Registers registers = new Registers(parameters.stream().mapToInt(code::reserve).toArray());
    return new CompiledFunction(code, registers, Lists.map(parameters, Value::type), results);
  }

  public Linker linker() {
    return linker;
  }

  public ValueLayout layout(Type type) {
    return linker.valueLayout(type);
  }

  public ValueLayout layout(Value value) {
    return layout(value.type());
  }

  public List<ValueLayout> layouts(List<? extends Value> values) {
    return values.stream().map(this::layout).toList();
  }

  /** Returns the register of a value. The register of a constant is initialised in advance. */
  public int register(Value value) {
    Integer known = registerOf.get(value);
    if (known != null) {
      return known;
    }
    ValueLayout layout = layout(value);
    TypedAttribute constant = value.constantValue();
    RuntimeValue initial =
        constant == null
            ? null
            : linker.constant(constant, Objects.requireNonNullElse(value.definingOp(), current));
    footprint += constant == null ? layout.size() + (long) BYTES_PER_SCALAR * layout.scalars() : 0;
    int register = reserve(value);
    template.set(register, initial);
    return register;
  }

  private int reserve(Value value) {
    return registerOf.computeIfAbsent(value, key -> temporary());
  }

  public Registers registers(List<? extends Value> values) {
    return new Registers(values.stream().mapToInt(this::register).toArray());
  }

  /** Returns a new register that belongs to no value. */
  public int temporary() {
    footprint += Long.BYTES;
    template.add(null);
    return template.size() - 1;
  }

  /** Returns a register in which an operation keeps state that those inside it may read. */
  public int stateOf(Operation op) {
    return states.computeIfAbsent(op, key -> temporary());
  }

  public void emit(Step step) {
    ResourceMeter.allocateCode(budget, BYTES_PER_STEP);
    steps.add(step);
    owners.add(current);
  }

  /** Emits a step that computes a result from some operands. */
  public void compute(Value result, List<? extends Value> operands, Computation computation) {
    Registers from = registers(operands);
    int to = register(result);
    ValueLayout layout = layout(result);
    long cost = Math.max(layout.scalars() - 1, layout.size() / 16);
    emit(
        frame -> {
          if (cost > 0) {
            frame.machine().meter().spend(cost);
          }
          frame.setNew(to, computation.apply(frame.machine(), from.read(frame)));
        });
  }

  /** Emits a step that computes an operation's only result from all its operands. */
  public void compute(Operation op, Computation computation) {
    compute(op.result(), op.operands(), computation);
  }

  /** Emits a step that computes any number of results, and that has access to the frame. */
  public void perform(
      List<? extends Value> results,
      List<? extends Value> operands,
      BiFunction<StackFrame, RuntimeValue[], List<RuntimeValue>> work) {
    Registers from = registers(operands);
    Registers to = registers(results);
    long cost = (operands.size() + (long) results.size()) / 4;
    emit(
        frame -> {
          frame.machine().meter().spend(cost);
          to.write(frame, work.apply(frame, from.read(frame)));
        });
  }

  /** Emits a step that has side effects but no result. */
  public void act(List<? extends Value> operands, BiConsumer<StackFrame, RuntimeValue[]> work) {
    Registers from = registers(operands);
    emit(frame -> work.accept(frame, from.read(frame)));
  }

  /** Emits a call. {@code unwind} handles an exception, or is null to pass it to the caller. */
  public void call(
      Operation op,
      Function<StackFrame, RuntimeValue> callee,
      List<Value> arguments,
      @Nullable Step unwind) {
    CallDescriptor call =
        new CallDescriptor(
            op, layouts(arguments), layouts(op.results()), registers(op.results()), unwind);
    act(
        arguments,
        (frame, values) -> frame.machine().call(callee.apply(frame), call, Arrays.asList(values)));
  }

  /** Emits a parallel copy. */
  public void move(List<? extends Value> from, List<? extends Value> to) {
    if (!to.isEmpty()) {
      perform(to, from, (frame, values) -> Arrays.asList(values));
    }
  }

  /** Binds a label to the next step. */
  public void bind(Label label) {
    label.step = steps.size();
  }

  /** Returns a new label that is bound to the next step. */
  public Label here() {
    Label label = new Label();
    bind(label);
    return label;
  }

  public Jump jump(Label target, List<? extends Value> from, List<? extends Value> to) {
    return new Jump(target, registers(from), registers(to));
  }

  /** Returns a jump to a successor that also assigns its block arguments and its phis. */
  public Jump edge(Operation terminator, int index, List<Value> passed) {
    Block target = terminator.successor(index);
    List<Value> from = new ArrayList<>(passed);
    List<Value> to = new ArrayList<>(target.arguments());
    for (Operation phi : Phis.of(target)) {
      ResourceMeter.allocateCode(budget, Long.BYTES);
      from.add(Phis.incomingValue(phi, terminator.block()));
      to.add(phi.result());
    }
    return jump(label(target), from, to);
  }

  private Label label(Block block) {
    return labels.computeIfAbsent(block, key -> new Label());
  }

  /** Emits a region inline. {@code exit} emits the steps of each {@link #leaveRegion} in it. */
  public void region(Region region, Consumer<Operation> exit) {
    exits.push(exit);
    for (Block each = region.front(); each != null; each = each.nextNode()) {
      Block block = each;
      bind(label(block));
      emit(frame -> frame.machine().tracer().entered(block, frame));
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        budget.tick();
        if (!op.hasTrait(Trait.DEBUG) && op.kind().constantValue(op) == null) {
          translate(op);
        }
      }
    }
    exits.pop();
  }

  /** Translates a terminator that returns control to its parent operation. */
  public static void leaveRegion(Operation terminator, Assembler code) {
    code.exits.element().accept(terminator);
  }

  /** Emits the steps of an operation as its kind defines them. */
  public void translate(Operation op) {
    translate(op, op.kind() instanceof Executable semantics ? semantics : Executable.NONE);
    if (isHeuristic(op)) {
      compute(
          op.result(),
          op.results(),
          (machine, in) -> machine.ignoresHeuristics() ? Numbers.of(1, 1) : in[0]);
    }
  }

  private static boolean isHeuristic(Operation op) {
    return !op.discardableAttrs().isEmpty()
        && op.numResults() == 1
        && op.result().type().equals(IntegerType.I1)
        && op.discardableAttrs().stream().anyMatch(each -> each.name().is(HEURISTIC));
  }

  /** Returns the exception for an operation that cannot be executed. */
  public static StopException unsupported(Operation op) {
    return StopException.unsupported("%s cannot be executed", op);
  }

  /** Defers an error to run time, so that it stops only the runs that reach the operation. */
  private void translate(Operation op, Executable semantics) {
    Operation outer = current;
    int start = steps.size();
    current = op;
    try {
      semantics.translate(op, this);
    } catch (StopException stop) {
      steps.subList(start, steps.size()).clear();
      owners.subList(start, owners.size()).clear();
      emit(
          frame -> {
            throw stop;
          });
    }
    current = outer;
  }
}
