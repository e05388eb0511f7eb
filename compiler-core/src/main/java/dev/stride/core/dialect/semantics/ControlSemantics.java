package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.declare.SwitchCases;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Jump;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Executes branches, returns and calls, for all dialects. */
public final class ControlSemantics {
  private ControlSemantics() {}

  /** Returns true if a condition is true. Poison or undef is undefined behaviour here. */
  public static boolean holds(RuntimeValue condition) {
    return Numbers.requireLong(condition, "the condition") != 0;
  }

  /** Returns a jump for each successor, which passes its block arguments. */
  public static List<Jump> edges(Operation op, Assembler code) {
    List<List<Value>> passed =
        op.kind() instanceof BranchOpInterface
            ? BranchOpInterface.forwarded(op)
            : Collections.nCopies(op.numSuccessors(), List.of());
    return IntStream.range(0, op.numSuccessors())
        .mapToObj(index -> code.edge(op, index, passed.get(index)))
        .toList();
  }

  /** Executes a branch. If it has two successors, its first operand is the condition. */
  public static void branch(Operation op, Assembler code) {
    List<Jump> edges = edges(op, code);
    if (edges.size() == 1) {
      code.emit(edges.get(0));
    } else {
      choose(op.operand(0), edges.get(0), edges.get(1), code);
    }
  }

  public static void choose(Value condition, Jump whenTrue, Jump whenFalse, Assembler code) {
    int register = code.register(condition);
    code.emit(frame -> (holds(frame.get(register)) ? whenTrue : whenFalse).run(frame));
  }

  /** Emits a multiway branch. The first jump is the default, and one for each value follows. */
  public static void dispatch(
      Value selector, List<IntegerAttribute> values, List<Jump> jumps, Assembler code) {
    Map<RuntimeValue, Jump> cases = new HashMap<>();
    for (int index = 0; index < values.size(); index++) {
      RuntimeValue value =
          Numbers.of(values.get(index).signedValue(), code.layout(selector).width());
      cases.putIfAbsent(value, jumps.get(index + 1));
    }
    int register = code.register(selector);
    code.emit(
        frame -> {
          RuntimeValue value = frame.get(register);
          if (!frame.machine().choices().isTarget() || !missesAllCases(value, cases.keySet())) {
            Numbers.require(value, "the selector");
          }
          cases.getOrDefault(value, jumps.get(0)).run(frame);
        });
  }

  /**
   * Returns true if the defined bits of a selector rule out each case. LLVM makes a switch of a
   * chain of comparisons, which are defined on such a value, so a target is not blamed for it.
   */
  private static boolean missesAllCases(RuntimeValue selector, Set<RuntimeValue> cases) {
    return selector instanceof PartialBits partial
        && partial.undef().bitCount() < partial.width()
        && cases.stream().noneMatch(partial::covers);
  }

  /** Executes a terminator that is declared by {@link SwitchCases}. */
  public static void switchOnCases(Operation op, Assembler code) {
    dispatch(op.operand(0), SwitchCases.values(op), edges(op, code), code);
  }

  /** Executes the body of an MLIR function. */
  public static void body(Operation function, Assembler code) {
    code.region(function.body(), exit -> Executable.NONE.translate(exit, code));
  }

  /** Executes a return of the operation's operands. */
  public static void ret(Operation op, Assembler code) {
    code.act(op.operands(), (frame, results) -> frame.machine().leave(Arrays.asList(results)));
  }

  public static void unreachable(Operation op, Assembler code) {
    code.emit(
        frame -> {
          throw StopException.undefined("control reaches %s", op);
        });
  }

  /** Returns a function that reads the callee of an indirect call from a frame. */
  public static Function<StackFrame, RuntimeValue> through(Value callee, Assembler code) {
    int register = code.register(callee);
    return frame -> frame.get(register);
  }

  /** Executes a call in MLIR. If it has successors, the second is the one that it unwinds to. */
  public static void call(Operation op, Assembler code) {
    CallOpInterface.Call call = requireNonNull(CallOpInterface.of(op));
    Function<StackFrame, RuntimeValue> callee;
    if (call.symbol() == null) {
      callee = through(requireNonNull(call.callee()), code);
    } else {
      RuntimeValue named =
          code.linker().constant(new AscribedAttribute(call.symbol(), PointerType.DEFAULT), op);
      callee = frame -> named;
    }
    List<Jump> edges = edges(op, code);
    code.call(op, callee, call.arguments(), edges.isEmpty() ? null : edges.get(1));
    edges.stream().findFirst().ifPresent(code::emit);
  }

  /** Executes an operation that is only a hint to the optimiser or the processor. */
  public static void nothing(Operation op, Assembler code) {
    // A hint needs no steps.
  }

  /** Executes an operation whose results are its first operands. */
  public static void forwarding(Operation op, Assembler code) {
    code.move(op.operands(0, op.numResults()), op.results());
  }
}
