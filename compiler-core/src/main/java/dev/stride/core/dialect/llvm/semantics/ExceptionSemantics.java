package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Step;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Executes landing pads by the Itanium C++ ABI, for classes with at most one base. */
public final class ExceptionSemantics {
  /** The words in the type_info of a class with one base. The last points to that of the base. */
  private static final int WORDS_WITH_BASE = 3;

  private ExceptionSemantics() {}

  /** Returns the step to run when an exception leaves the op's function, or null if none. */
  public static @Nullable Step onUnwind(Operation op) {
    return op.parentOp().properties() instanceof FunctionHeader header
            && header.has(AttributeKind.NOUNWIND)
        ? CallDescriptor.NO_UNWINDING
        : null;
  }

  /** Returns the positive selector value for a type_info. */
  static RuntimeValue selector(RuntimeValue type) {
    return new Bits(1 + ((Numbers.requireLong(type, "the type") >>> 4) & 0xFFFFFFF));
  }

  public static void landingPad(Operation op, boolean isCleanup, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    if (layout.kind() != ValueLayout.Kind.STRUCT
        || layout.count() != 2
        || layout.member(0).kind() != ValueLayout.Kind.POINTER
        || !layout.member(1).type().equals(IntegerType.I32)) {
      throw Assembler.unsupported(op);
    }
    int result = code.register(op.result());
    code.act(
        op.operands(),
        (frame, clauses) -> {
          Machine.Thrown thrown = frame.machine().thrown();
          RuntimeValue selector = select(clauses, thrown.type(), frame.machine());
          if (selector == null && !isCleanup) {
            rethrow(op, thrown, frame);
          } else {
            RuntimeValue chosen = selector == null ? Bits.ZERO : selector;
            frame.set(result, AggregateValue.of(thrown.object(), chosen));
          }
        });
  }

  private static @Nullable RuntimeValue select(
      RuntimeValue[] clauses, Pointer type, Machine machine) {
    for (RuntimeValue clause : clauses) {
      if (!(clause instanceof AggregateValue filter)) {
        if (catches(clause, type, machine)) {
          return selector(clause);
        }
      } else if (filter.members().stream().noneMatch(each -> catches(each, type, machine))) {
        return Bits.TRUE;
      }
    }
    return null;
  }

  private static boolean catches(RuntimeValue clause, Pointer thrownType, Machine machine) {
    ValueLayout word = machine.linker().layout(PointerType.DEFAULT);
    RuntimeValue type = thrownType;
    while (!clause.equals(Pointer.NULL) && !clause.equals(type)) {
      long size =
          type instanceof Pointer pointer && pointer.object() != null ? pointer.object().size() : 0;
      if (size > WORDS_WITH_BASE * word.size()) {
        throw StopException.unsupported(
            "an exception that is a pointer or has several bases cannot be matched");
      } else if (size < WORDS_WITH_BASE * word.size()) {
        return false;
      }
      type = machine.memory().load(((Pointer) type).plus(size - word.size()), word, 1);
    }
    return true;
  }

  public static void resume(Operation op, Assembler code) {
    code.act(
        op.operands(),
        (frame, in) -> {
          RuntimeValue object =
              in[0] instanceof AggregateValue pair && pair.size() > 0 ? pair.get(0) : in[0];
          rethrow(op, frame.machine().thrown(object), frame);
        });
  }

  private static void rethrow(Operation op, Machine.Thrown thrown, StackFrame frame) {
    Step onUnwind = onUnwind(op);
    if (onUnwind != null) {
      onUnwind.run(frame);
    }
    frame.machine().raise(thrown, null);
  }
}
