package dev.stride.core.dialect.llvm.meaning;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Action;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Datum;
import dev.stride.core.machine.Form;
import dev.stride.core.machine.Frame;
import dev.stride.core.machine.Group;
import dev.stride.core.machine.Invocation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.Stop;
import org.jspecify.annotations.Nullable;

/** What landing pads do, by the rules of the Itanium C++ ABI for classes with at most one base. */
public final class ExceptionMeanings {
  /** The words of the type information of a class with one base. The last points to the base's. */
  private static final int WORDS_WITH_BASE = 3;

  private ExceptionMeanings() {}

  /**
   * What happens when an exception leaves the function that an operation is in; null for nothing
   * special.
   */
  static @Nullable Action leaving(Operation op) {
    return op.parent().properties() instanceof FunctionHeader header
            && header.signature().function().has(AttributeKind.NOUNWIND)
        ? Invocation.NO_UNWINDING
        : null;
  }

  /** The positive number that a landing pad gives for a type. */
  static Datum selector(Datum type) {
    return new Bits(1 + ((Numbers.requireLong(type, "the type") >>> 4) & 0xFFFFFFF));
  }

  public static void land(Operation op, boolean cleansUp, Assembler code) {
    Form form = code.form(op.result());
    if (form.kind() != Form.Kind.STRUCT
        || form.count() != 2
        || form.member(0).kind() != Form.Kind.POINTER
        || !form.member(1).type().equals(IntegerType.I32)) {
      throw Assembler.refusal(op);
    }
    int result = code.register(op.result());
    code.act(
        op.operands(),
        (frame, clauses) -> {
          Machine.Thrown thrown = frame.machine().thrown();
          Datum selector = select(clauses, thrown.type(), frame.machine());
          if (selector == null && !cleansUp) {
            passOn(op, thrown, frame);
          } else {
            frame.set(result, Group.of(thrown.object(), selector == null ? Bits.ZERO : selector));
          }
        });
  }

  private static @Nullable Datum select(Datum[] clauses, Pointer type, Machine machine) {
    for (Datum clause : clauses) {
      if (!(clause instanceof Group allowed)) {
        if (catches(clause, type, machine)) {
          return selector(clause);
        }
      } else if (allowed.members().stream().noneMatch(each -> catches(each, type, machine))) {
        return Bits.TRUE;
      }
    }
    return null;
  }

  private static boolean catches(Datum clause, Pointer thrownType, Machine machine) {
    Form word = machine.linker().form(PointerType.DEFAULT);
    Datum type = thrownType;
    while (!clause.equals(Pointer.NULL) && !clause.equals(type)) {
      long size =
          type instanceof Pointer pointer && pointer.object() != null ? pointer.object().size() : 0;
      if (size > WORDS_WITH_BASE * word.size()) {
        throw Stop.unsupported(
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
        (frame, in) ->
            passOn(
                op,
                frame
                    .machine()
                    .thrown(in[0] instanceof Group pair && pair.size() > 0 ? pair.get(0) : in[0]),
                frame));
  }

  private static void passOn(Operation op, Machine.Thrown thrown, Frame frame) {
    Action special = leaving(op);
    if (special != null) {
      special.run(frame);
    }
    frame.machine().raise(thrown, null);
  }
}
