package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** A running call of a library function, with access to its arguments and to C strings. */
record LibraryCall(
    Library library, CallDescriptor site, List<RuntimeValue> arguments, Machine machine) {
  Memory memory() {
    return machine.memory();
  }

  RuntimeValue defined(int index) {
    return Numbers.require(arguments.get(index), "argument " + (index + 1));
  }

  Pointer pointer(int index) {
    return (Pointer) defined(index);
  }

  long number(int index) {
    return Numbers.low(defined(index));
  }

  /** Returns an argument as a {@code size_t}. */
  long size(int index) {
    return Bits.zeroExtend(number(index), site.argLayouts().get(index).width());
  }

  int byteAt(Pointer base, long index) {
    return (int)
            Numbers.requireLong(memory().load(base.plus(index), ValueLayout.BYTE, 1), "a character")
        & 0xFF;
  }

  /** Acts as {@code strnlen}. The maximum is unsigned, so -1 means no limit. */
  long length(Pointer text, long max) {
    long length = 0;
    while (length != max && byteAt(text, length) != 0) {
      machine.meter().spend(1);
      length++;
    }
    return length;
  }

  /** Reads memory as a string with one character for each byte. */
  String text(Pointer start, long length) {
    StringBuilder text = new StringBuilder();
    for (long index = 0; index != length; index++) {
      machine.meter().spend(1);
      text.append((char) byteAt(start, index));
    }
    return text.toString();
  }

  long strlen(int index) {
    return length(pointer(index), -1);
  }

  String string(int index) {
    return text(pointer(index), strlen(index));
  }

  void write(Pointer target, String text) {
    for (int index = 0; index < text.length(); index++) {
      memory().store(target.plus(index), ValueLayout.BYTE, 1, new Bits((byte) text.charAt(index)));
    }
  }

  /** Returns an {@code int} argument as an {@code unsigned char}. */
  int character(int index) {
    return (int) number(index) & 0xFF;
  }

  /** Stores a value through a pointer argument, which must be aligned as a field would be. */
  void store(int index, Type type, RuntimeValue value) {
    ValueLayout padded =
        machine.linker().layout(new LiteralStruct(List.of(IntegerType.I8, type), false));
    memory().store(pointer(index), padded.member(1), padded.offset(1), value);
  }

  /** Returns the width of the result, or that of a {@code long long} if the call drops it. */
  int resultWidth() {
    return site.resultLayouts().isEmpty() ? Long.SIZE : site.resultLayouts().get(0).width();
  }

  /** Returns this call without some arguments in a row. */
  LibraryCall without(int first, int count) {
    List<RuntimeValue> values = new ArrayList<>(arguments);
    List<ValueLayout> layouts = new ArrayList<>(site.argLayouts());
    values.subList(first, first + count).clear();
    layouts.subList(first, first + count).clear();
    CallDescriptor shorter =
        new CallDescriptor(site.op(), layouts, site.resultLayouts(), site.results(), site.unwind());
    return new LibraryCall(library, shorter, values, machine);
  }

  void finish(RuntimeValue result) {
    if (!site.resultLayouts().isEmpty()) {
      machine.finishCall(site, List.of(result));
    }
  }

  void finish(long result) {
    finish(Numbers.of(result, resultWidth()));
  }
}
