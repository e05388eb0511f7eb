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

/** The steps of conditionals and counted loops whose bodies are regions. */
public final class RegionSemantics {
  /** A variable that goes from {@code lower} up to, but not including, {@code upper}. */
  public record Count(Value variable, Value lower, Value upper, Value step, boolean unsigned) {}

  private RegionSemantics() {}

  public static Context contextOf(Operation op) {
    return op.block().region().context();
  }

  /**
   * Whether a conditional, or a loop that is sure to end, may run where the program would not have
   * run it. It branches on the values {@code deciding}.
   */
  public static boolean isSpeculatable(Operation op, List<Value> deciding) {
    return RecursiveEffects.areSpeculatable(op) && !PoisonSources.reach(deciding);
  }

  /** A value that exists only while the operation runs. */
  public static Value temporary(Operation op, Type type) {
    return new ForwardReference(contextOf(op), type);
  }

  /**
   * Runs one of the regions. {@code chooser} emits the step that takes one of the jumps, which are
   * in their order.
   */
  public static void oneOf(Operation op, Assembler code, Consumer<List<Jump>> chooser) {
    Assembler.Label end = new Assembler.Label();
    List<Jump> jumps =
        op.regions().stream()
            .map(region -> code.jump(new Assembler.Label(), List.of(), List.of()))
            .toList();
    chooser.accept(jumps);
    for (int index = 0; index < jumps.size(); index++) {
      code.place(jumps.get(index).target());
      code.region(
          op.regions().get(index),
          exit -> code.emit(code.jump(end, exit.operands(), op.results())));
    }
    code.place(end);
  }

  /** The meaning of an operation that runs its one region once. */
  public static void once(Operation op, Assembler code) {
    oneOf(op, code, jumps -> {});
  }

  public static void conditional(Operation op, Value condition, Assembler code) {
    oneOf(op, code, jumps -> ControlSemantics.choose(condition, jumps.get(0), jumps.get(1), code));
  }

  /** A loop whose body takes the variable and the carried values, and yields the next of those. */
  public static void carrying(Operation loop, Count count, Assembler code) {
    List<BlockArgument> arguments = loop.body().entry().arguments();
    code.move(Ops.values(loop, "initial"), loop.results());
    Runnable latch = open(count, code);
    code.move(loop.results(), arguments.subList(1, arguments.size()));
    code.region(loop.body(), exit -> code.move(exit.operands(), loop.results()));
    latch.run();
  }

  /** Emits a loop nest over the arguments of a parallel loop's body, the last innermost. */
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
          open(new Count(variable, lower.get(at), upper.get(at), steps.get(at), false), code));
    }
    code.region(loop.body(), exit);
    latches.forEach(Runnable::run);
  }

  /** Emits the top of a loop, and gives what emits its bottom. */
  private static Runnable open(Count count, Assembler code) {
    int width = code.form(count.variable).width();
    int variable = code.register(count.variable);
    Assembler.Label top = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    code.act(
        List.of(count.lower, count.upper, count.step),
        (frame, in) -> {
          int sign = Numbers.signed(Numbers.require(in[2], "the step")).signum();
          if (sign == 0 || (sign < 0 && !count.unsigned)) {
            throw StopException.undefined("the step of the loop is not positive");
          }
          frame.set(variable, Numbers.require(in[0], "the lower bound"));
          RuntimeValue upper = Numbers.require(in[1], "the upper bound");
          frame.goTo(
              ComparisonSemantics.order(in[0], upper, width, count.unsigned) < 0 ? top : end);
        });
    code.place(top);
    Computation add =
        new IntegerArithmetic(IntegerOperator.ADD, width, count.unsigned ? Flags.NUW : Flags.NSW);
    return () -> {
      code.act(
          List.of(count.variable, count.step, count.upper),
          (frame, in) -> {
            RuntimeValue next = add.apply(frame.machine(), in);
            if (next == RuntimeValue.POISON) {
              frame.machine().use(Nondeterminism.OVERFLOW);
            } else if (ComparisonSemantics.order(next, in[2], width, count.unsigned) < 0) {
              frame.set(variable, next);
              frame.goTo(top);
            }
          });
      code.place(end);
    };
  }
}
