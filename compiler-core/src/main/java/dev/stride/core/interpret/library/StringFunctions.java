package dev.stride.core.interpret.library;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.StopException;

/** The functions of {@code string.h} that copy and fill. */
final class StringFunctions {
  private StringFunctions() {}

  static void addTo(Library.Table table) {
    table.add("memcpy", "ppz:p", call -> copy(call, call.size(2), false, 0));
    table.add("memmove", "ppz:p", call -> copy(call, call.size(2), true, 0));
    table.add("mempcpy", "ppz:p", call -> copy(call, call.size(2), false, call.size(2)));
    table.add("memccpy", "ppdz:p", StringFunctions::copyUpTo);
    table.add(
        "bcopy",
        "ppz:",
        call -> call.memory().copy(call.pointer(1), call.pointer(0), call.size(2), true));
    table.add("strcpy", "pp:p", call -> copy(call, call.strlen(1) + 1, false, 0));
    table.add("stpcpy", "pp:p", call -> copy(call, call.strlen(1) + 1, false, call.strlen(1)));
    table.add("strncpy", "ppz:p", call -> copyPadded(call, false));
    table.add("stpncpy", "ppz:p", call -> copyPadded(call, true));
    table.add("strcat", "pp:p", call -> append(call, call.strlen(1)));
    table.add("strncat", "ppz:p", call -> append(call, call.length(call.pointer(1), call.size(2))));
    table.add("strlcpy", "ppz:z", call -> copyTruncated(call, 0));
    table.add(
        "strlcat",
        "ppz:z",
        call -> copyTruncated(call, call.length(call.pointer(0), call.size(2))));
    table.add(
        "memset",
        "pdz:p",
        call -> {
          call.memory().fill(call.pointer(0), Bits.of(call.number(1), Byte.SIZE), call.size(2));
          call.finish(call.pointer(0));
        });
    table.add("bzero", "pz:", call -> call.memory().fill(call.pointer(0), Bits.ZERO, call.size(1)));
    for (int period : new int[] {4, 8, 16}) {
      table.add("memset_pattern" + period, "ppz:", call -> repeat(call, period));
    }
  }

  private static void copy(LibraryCall call, long size, boolean mayOverlap, long resultOffset) {
    call.memory().copy(call.pointer(0), call.pointer(1), size, mayOverlap);
    call.finish(call.pointer(0).plus(resultOffset));
  }

  private static void copyUpTo(LibraryCall call) {
    long index = StringSearches.indexOf(call, call.pointer(1), call.character(2), call.size(3));
    long size = index < 0 ? call.size(3) : index + 1;
    call.memory().copy(call.pointer(0), call.pointer(1), size, false);
    call.finish(index < 0 ? Pointer.NULL : call.pointer(0).plus(size));
  }

  private static void copyPadded(LibraryCall call, boolean returnsEnd) {
    long length = call.length(call.pointer(1), call.size(2));
    call.memory().fill(call.pointer(0).plus(length), Bits.ZERO, call.size(2) - length);
    copy(call, length, false, returnsEnd ? length : 0);
  }

  private static void append(LibraryCall call, long length) {
    copyTerminated(call, call.strlen(0), length);
    call.finish(call.pointer(0));
  }

  /** Finishes a {@code strlcpy} or a {@code strlcat}, which writes from an offset. */
  private static void copyTruncated(LibraryCall call, long offset) {
    long length = call.strlen(1);
    long room = call.size(2) - offset;
    if (room != 0) {
      Pointer target = call.pointer(0).plus(offset);
      long distance = target.address() - call.pointer(1).address();
      if (distance >= 0 && distance <= length) {
        throw StopException.undefined("copy of a string into itself");
      }
      copyTerminated(call, offset, Long.compareUnsigned(length, room) < 0 ? length : room - 1);
    }
    call.finish(offset + length);
  }

  private static void copyTerminated(LibraryCall call, long offset, long length) {
    Pointer target = call.pointer(0).plus(offset);
    call.memory().copy(target, call.pointer(1), length, false);
    call.write(target.plus(length), "\0");
  }

  private static void repeat(LibraryCall call, int period) {
    long size = call.size(2);
    if (size != 0) {
      call.memory().locate(call.pointer(0), size, 1, "write");
    }
    for (long done = 0; done < size; done += period) {
      call.machine().meter().spend(1);
      call.memory()
          .copy(call.pointer(0).plus(done), call.pointer(1), Math.min(period, size - done), false);
    }
  }
}
