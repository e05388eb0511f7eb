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
 * Executes {@code va_list} operations. All variadic arguments go in one area on the stack, and the
 * list marks the registers as used up, so that clang's inline {@code va_arg} looks there.
 */
public final class VAListSemantics {
  /**
   * The layout of a target's {@code va_list}.
   *
   * @param cursor the offset of the pointer into the argument area
   * @param counters the i32 values, by offset, that mark all registers as used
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

  private VAListSemantics() {}

  /** Rounds an offset in the argument area up to the alignment of a value's slot. */
  private static long align(long offset, ValueLayout layout, Linker linker) {
    // Of the 32-bit targets, only x86 leaves a double or a long long unaligned.
    boolean isNatural =
        layout.stride() == 16 || (layout.stride() == 8 && !linker.triple().startsWith("86", 2));
    long alignment = isNatural ? layout.stride() : linker.pointerWidth() / Byte.SIZE;
    return (offset + alignment - 1) & -alignment;
  }

  private static Pointer pointer(RuntimeValue list) {
    return (Pointer) Numbers.require(list, "the list of arguments");
  }

  /** Returns the offset of a value in its slot. A big-endian target pads a short one in front. */
  private static long padding(ValueLayout layout, Linker linker) {
    return linker.isBigEndian() && layout.isScalar()
        ? Math.max(0, linker.pointerWidth() / Byte.SIZE - layout.size())
        : 0;
  }

  private static Pointer spill(StackFrame frame) {
    Linker linker = frame.machine().linker();
    List<ValueLayout> layouts = frame.varArgLayouts();
    long[] offsets = new long[layouts.size()];
    long end = 0;
    for (int index = 0; index < offsets.length; index++) {
      offsets[index] = align(end, layouts.get(index), linker);
      end = offsets[index] + layouts.get(index).stride();
    }
    Pointer area = frame.allocate(align(end, ValueLayout.BYTE, linker), 1);
    for (int index = 0; index < offsets.length; index++) {
      RuntimeValue argument = frame.varArgs().get(index);
      Pointer place = area.plus(offsets[index] + padding(layouts.get(index), linker));
      frame.memory().store(place, layouts.get(index), 1, argument);
    }
    return area;
  }

  static void start(StackFrame frame, RuntimeValue list) {
    Linker linker = frame.machine().linker();
    Pointer area =
        frame.isOutermost() ? frame.machine().environment().variadicArguments() : spill(frame);
    Shape shape = Shape.of(linker);
    Pointer base = pointer(list);
    ValueLayout i32 = ValueLayout.integer(Integer.SIZE);
    frame.memory().store(base.plus(shape.cursor), linker.layout(PointerType.DEFAULT), 1, area);
    shape.counters.forEach(
        (offset, value) -> frame.memory().store(base.plus(offset), i32, 1, new Bits(value)));
  }

  /** Ends a list, so that reading another argument from it is undefined. */
  static void end(StackFrame frame, RuntimeValue list) {
    Linker linker = frame.machine().linker();
    Pointer cursor = pointer(list).plus(Shape.of(linker).cursor);
    frame.memory().store(cursor, linker.layout(PointerType.DEFAULT), 1, RuntimeValue.POISON);
  }

  static void copy(StackFrame frame, RuntimeValue target, RuntimeValue source) {
    frame.memory().copy(target, source, Shape.of(frame.machine().linker()).size, true);
  }

  /** Returns the next argument and advances the list, like {@code va_arg}. */
  public static RuntimeValue next(Machine machine, RuntimeValue list, ValueLayout layout) {
    ValueLayout word = machine.linker().layout(PointerType.DEFAULT);
    Pointer cursor = pointer(list).plus(Shape.of(machine.linker()).cursor);
    Pointer next = pointer(machine.memory().load(cursor, word, 1));
    Pointer argument = next.withAddress(align(next.address(), layout, machine.linker()));
    long slotSize = align(layout.stride(), ValueLayout.BYTE, machine.linker());
    machine.memory().store(cursor, word, 1, argument.plus(slotSize));
    return machine.memory().load(argument.plus(padding(layout, machine.linker())), layout, 1);
  }

  public static void translate(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    code.compute(op, (machine, in) -> next(machine, in[0], layout));
  }
}
