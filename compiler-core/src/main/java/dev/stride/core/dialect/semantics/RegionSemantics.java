package dev.stride.core.dialect.semantics;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RecursiveEffects;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.ForwardReference;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Jump;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.math.IntegerOperator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Executes conditionals and counted loops whose bodies are regions. */
public final class RegionSemantics {
  /** An induction variable that runs from {@code lower} up to, but excluding, {@code upper}. */
  public record Counter(Value variable, Value lower, Value upper, Value step, boolean unsigned) {}

  private RegionSemantics() {}

  public static Context contextOf(Operation op) {
    return op.block().parent().context();
  }

  /** Returns true if a conditional or a finite loop that branches on these is speculatable. */
  public static boolean isSpeculatable(Operation op, List<Value> conditions) {
    return RecursiveEffects.areSpeculatable(op) && !PoisonSources.mayReach(conditions);
  }

  /** Creates a value outside the IR, which names a register for an intermediate result. */
  public static Value temporary(Operation op, Type type) {
    return new ForwardReference(contextOf(op), type);
  }

  /** Runs one region. {@code chooser} gets a jump to each region, and emits the branch. */
  public static void oneOf(Operation op, Assembler code, Consumer<List<Jump>> chooser) {
    Assembler.Label end = new Assembler.Label();
    List<Jump> jumps =
        op.regions().stream()
            .map(region -> code.jump(new Assembler.Label(), List.of(), List.of()))
            .toList();
    chooser.accept(jumps);
    for (int index = 0; index < jumps.size(); index++) {
      code.bind(jumps.get(index).target());
      code.region(
          op.regions().get(index),
          exit -> code.emit(code.jump(end, exit.operands(), op.results())));
    }
    code.bind(end);
  }

  /** Executes an operation that runs its one region once. */
  public static void once(Operation op, Assembler code) {
    oneOf(op, code, jumps -> {});
  }

  public static void conditional(Operation op, Value condition, Assembler code) {
    oneOf(op, code, jumps -> ControlSemantics.choose(condition, jumps.get(0), jumps.get(1), code));
  }

  /** Emits a loop whose body takes the induction variable and the iteration arguments. */
  public static void forLoop(Operation loop, Counter counter, Assembler code) {
    List<BlockArgument> arguments = loop.body().entry().arguments();
    code.move(Ops.values(loop, "initial"), loop.results());
    Runnable latch = emitHeader(counter, code);
    code.move(loop.results(), arguments.subList(1, arguments.size()));
    code.region(loop.body(), exit -> code.move(exit.operands(), loop.results()));
    latch.run();
  }

  /** Emits a sequential nest for a parallel loop. Its last variable is the innermost. */
  public static void parallel(
      Operation loop,
      List<Value> lower,
      List<Value> upper,
      List<Value> steps,
      Assembler code,
      Consumer<Operation> exit) {
    Deque<Runnable> latches = new ArrayDeque<>();
    for (int at = 0; at < steps.size(); at++) {
      Value variable = loop.body().entry().arguments().get(at);
      latches.push(
          emitHeader(
              new Counter(variable, lower.get(at), upper.get(at), steps.get(at), false), code));
    }
    code.region(loop.body(), exit);
    latches.forEach(Runnable::run);
  }

  /** Emits the entry test of a loop, and returns an action that emits its latch. */
  private static Runnable emitHeader(Counter counter, Assembler code) {
    int width = code.layout(counter.variable).width();
    int variable = code.register(counter.variable);
    Assembler.Label top = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    code.act(
        List.of(counter.lower, counter.upper, counter.step),
        (frame, in) -> {
          int sign = Numbers.signed(Numbers.require(in[2], "the step")).signum();
          if (sign == 0 || (sign < 0 && !counter.unsigned)) {
            throw StopException.undefined("the step of the loop is not positive");
          }
          frame.set(variable, Numbers.require(in[0], "the lower bound"));
          RuntimeValue upper = Numbers.require(in[1], "the upper bound");
          frame.goTo(
              ComparisonSemantics.order(in[0], upper, width, counter.unsigned) < 0 ? top : end);
        });
    code.bind(top);
    Computation add =
        new IntegerArithmetic(IntegerOperator.ADD, width, counter.unsigned ? Flags.NUW : Flags.NSW);
    return () -> {
      code.act(
          List.of(counter.variable, counter.step, counter.upper),
          (frame, in) -> {
            RuntimeValue next = add.apply(frame.machine(), in);
            if (next == RuntimeValue.POISON) {
              frame.machine().use(Nondeterminism.OVERFLOW);
            } else if (ComparisonSemantics.order(next, in[2], width, counter.unsigned) < 0) {
              frame.set(variable, next);
              frame.goTo(top);
            }
          });
      code.bind(end);
    };
  }
}
