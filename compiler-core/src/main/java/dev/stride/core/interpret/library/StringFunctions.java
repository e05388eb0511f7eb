package dev.stride.core.interpret.library;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Pointer;
import java.util.stream.IntStream;

/** The functions of {@code string.h}. */
final class StringFunctions {
  private StringFunctions() {}

  static void addTo(Library.Table table) {
    table.add("memcpy", "ppi:p", call -> copy(call, call.size(2), false, 0));
    table.add("memmove", "ppi:p", call -> copy(call, call.size(2), true, 0));
    table.add("mempcpy", "ppi:p", call -> copy(call, call.size(2), false, call.size(2)));
    table.add("strcpy", "pp:p", call -> copy(call, call.strlen(1) + 1, false, 0));
    table.add("stpcpy", "pp:p", call -> copy(call, call.strlen(1) + 1, false, call.strlen(1)));
    table.add(
        "strncpy",
        "ppi:p",
        call -> {
          long length = call.length(call.pointer(1), call.size(2));
          call.memory().fill(call.pointer(0).plus(length), Bits.ZERO, call.size(2) - length);
          copy(call, length, false, 0);
        });
    table.add(
        "strcat",
        "pp:p",
        call -> {
          call.write(call.pointer(0).plus(call.strlen(0)), call.string(1) + '\0');
          call.finish(call.pointer(0));
        });
    table.add(
        "memset",
        "pii:p",
        call -> {
          call.memory().fill(call.pointer(0), Bits.of(call.number(1), Byte.SIZE), call.size(2));
          call.finish(call.pointer(0));
        });
    addQueries(table);
  }

  private static void addQueries(Library.Table table) {
    table.add("strlen", "p:i", call -> call.finish(call.strlen(0)));
    table.add("strnlen", "pi:i", call -> call.finish(call.length(call.pointer(0), call.size(1))));
    table.add(
        "memcmp bcmp",
        "ppi:i",
        call -> {
          // All bytes must be dereferenceable, even after the first difference.
          IntStream.of(0, 1)
              .filter(side -> call.size(2) != 0)
              .forEach(side -> call.memory().locate(call.pointer(side), call.size(2), 1, "read"));
          compare(call, call.size(2), false);
        });
    table.add("strcmp", "pp:i", call -> compare(call, -1, true));
    table.add("strncmp", "ppi:i", call -> compare(call, call.size(2), true));
    table.add(
        "memchr",
        "pii:p",
        call -> {
          long index = 0;
          while (index != call.size(2) && call.byteAt(call.pointer(0), index) != character(call)) {
            call.machine().meter().spend(1);
            index++;
          }
          found(call, index == call.size(2) ? -1 : index);
        });
    table.add(
        "strchr", "pi:p", call -> found(call, (call.string(0) + '\0').indexOf(character(call))));
    table.add(
        "strrchr",
        "pi:p",
        call -> found(call, (call.string(0) + '\0').lastIndexOf(character(call))));
  }

  private static int character(LibraryCall call) {
    return (int) call.number(1) & 0xFF;
  }

  private static void found(LibraryCall call, long index) {
    call.finish(index < 0 ? Pointer.NULL : call.pointer(0).plus(index));
  }

  private static void copy(LibraryCall call, long size, boolean mayOverlap, long resultOffset) {
    call.memory().copy(call.pointer(0), call.pointer(1), size, mayOverlap);
    call.finish(call.pointer(0).plus(resultOffset));
  }

  /** Compares bytes. C specifies only the sign of the result, so variants differ in the rest. */
  private static void compare(LibraryCall call, long max, boolean endsAtZero) {
    int difference = 0;
    for (long index = 0; index != max; index++) {
      call.machine().meter().spend(1);
      int left = call.byteAt(call.pointer(0), index);
      difference = left - call.byteAt(call.pointer(1), index);
      if (difference != 0 || (endsAtZero && left == 0)) {
        break;
      }
    }
    if (difference != 0) {
      call.machine().use(Nondeterminism.FREEZE);
    }
    call.finish(call.machine().variant() == 1 ? Integer.signum(difference) : difference);
  }
}
