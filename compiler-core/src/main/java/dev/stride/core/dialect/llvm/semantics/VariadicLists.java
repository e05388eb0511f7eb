package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import java.util.Map;

/**
 * Variadic arguments. All of them lie in one row on the stack, and a {@code va_list} says that the
 * registers are used up, so that the code which clang emits for {@code va_arg} finds them there.
 */
public final class VariadicLists {
  /**
   * A target's {@code va_list}.
   *
   * @param cursor the offset of the pointer into the row
   * @param counters by offset, the i32 values that say that no register is left
   */
  private record Shape(long size, long cursor, Map<Integer, Integer> counters) {
    static Shape of(Linker linker) {
      String triple = linker.triple();
      if (triple.startsWith("x86_64") && !triple.contains("windows")) {
        return new Shape(24, 8, Map.of(0, 48, 4, 176));
      } else if (triple.startsWith("aarch64") && triple.contains("linux")) {
        return new Shape(32, 0, Map.of(24, 0, 28, 0));
      }
      return new Shape(linker.pointerWidth() / Byte.SIZE, 0, Map.of());
    }
  }

  private VariadicLists() {}

  /** Where a value goes if the row has reached an offset. */
  private static long place(long offset, ValueLayout form, Linker linker) {
    long alignment = form.stride() == 16 ? 16 : linker.pointerWidth() / Byte.SIZE;
    return (offset + alignment - 1) & -alignment;
  }

  private static Pointer pointer(RuntimeValue list) {
    return (Pointer) Numbers.require(list, "the list of arguments");
  }

  static void start(StackFrame frame, RuntimeValue list) {
    Linker linker = frame.machine().linker();
    List<ValueLayout> forms = frame.furtherForms();
    long[] offsets = new long[forms.size()];
    long end = 0;
    for (int index = 0; index < offsets.length; index++) {
      offsets[index] = place(end, forms.get(index), linker);
      end = offsets[index] + forms.get(index).stride();
    }
    Pointer row = frame.allocate(place(end, ValueLayout.BYTE, linker), 1);
    for (int index = 0; index < offsets.length; index++) {
      frame
          .memory()
          .store(
              row.plus(offsets[index]), forms.get(index), 1, frame.furtherArguments().get(index));
    }
    Shape shape = Shape.of(linker);
    frame
        .memory()
        .store(pointer(list).plus(shape.cursor), linker.form(PointerType.DEFAULT), 1, row);
    shape.counters.forEach(
        (offset, value) ->
            frame
                .memory()
                .store(
                    pointer(list).plus(offset),
                    ValueLayout.integer(Integer.SIZE),
                    1,
                    new Bits(value)));
  }

  static void copy(StackFrame frame, RuntimeValue target, RuntimeValue source) {
    frame.memory().copy(target, source, Shape.of(frame.machine().linker()).size, true);
  }

  /** Takes the next argument from a list. */
  public static RuntimeValue next(Machine machine, RuntimeValue list, ValueLayout form) {
    ValueLayout word = machine.linker().form(PointerType.DEFAULT);
    Pointer cursor = pointer(list).plus(Shape.of(machine.linker()).cursor);
    Pointer reached = pointer(machine.memory().load(cursor, word, 1));
    Pointer argument =
        new Pointer(reached.object(), place(reached.address(), form, machine.linker()));
    machine
        .memory()
        .store(
            cursor,
            word,
            1,
            argument.plus(place(form.stride(), ValueLayout.BYTE, machine.linker())));
    return machine.memory().load(argument, form, 1);
  }

  public static void translate(Operation op, Assembler code) {
    ValueLayout form = code.form(op.result());
    code.compute(op, (machine, in) -> next(machine, in[0], form));
  }
}
