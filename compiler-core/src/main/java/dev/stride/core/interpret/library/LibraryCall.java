package dev.stride.core.interpret.library;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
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

  void finish(RuntimeValue result) {
    machine.finishCall(site, List.of(result));
  }

  void finish(long result) {
    if (!site.resultLayouts().isEmpty()) {
      finish(Numbers.of(result, site.resultLayouts().get(0).width()));
    }
  }
}
