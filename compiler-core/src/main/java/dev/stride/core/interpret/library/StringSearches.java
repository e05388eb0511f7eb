package dev.stride.core.interpret.library;

import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** The functions of {@code string.h} that measure, compare and search. */
final class StringSearches {
  private StringSearches() {}

  static void addTo(Library.Table table) {
    table.add("strlen", "p:z", call -> call.finish(call.strlen(0)));
    table.add("strnlen", "pz:z", call -> call.finish(call.length(call.pointer(0), call.size(1))));
    table.add("wcslen", "p:z", StringSearches::wideLength);
    table.add("memcmp", "ppz:d", call -> compareMemory(call, true));
    table.add("bcmp", "ppz:d", call -> compareMemory(call, false));
    table.add("strcmp", "pp:d", call -> compareStrings(call, -1, false));
    table.add("strncmp", "ppz:d", call -> compareStrings(call, call.size(2), false));
    table.add("strcasecmp", "pp:d", call -> compareStrings(call, -1, true));
    table.add("strncasecmp", "ppz:d", call -> compareStrings(call, call.size(2), true));
    table.add(
        "memchr",
        "pdz:p",
        call -> found(call, indexOf(call, call.pointer(0), call.character(1), call.size(2))));
    table.add(
        "memrchr",
        "pdz:p",
        call ->
            found(call, call.text(call.pointer(0), call.size(2)).lastIndexOf(call.character(1))));
    table.add("strchr", "pd:p", call -> foundOneOf(call, String.valueOf((char) call.character(1))));
    table.add(
        "strrchr",
        "pd:p",
        call -> found(call, (call.string(0) + '\0').lastIndexOf(call.character(1))));
    table.add("strspn", "pp:z", call -> call.finish(span(call, call.string(1), true)));
    table.add("strcspn", "pp:z", call -> call.finish(span(call, call.string(1), false)));
    table.add("strpbrk", "pp:p", call -> foundOneOf(call, call.string(1)));
    table.add("strstr", "pp:p", StringSearches::findSubstring);
  }

  /** Returns the index of a byte among the first {@code size}, or -1. It reads no further. */
  static long indexOf(LibraryCall call, Pointer start, int wanted, long size) {
    for (long index = 0; index != size; index++) {
      call.machine().meter().spend(1);
      if (call.byteAt(start, index) == wanted) {
        return index;
      }
    }
    return -1;
  }

  private static void found(LibraryCall call, long index) {
    call.finish(index < 0 ? Pointer.NULL : call.pointer(0).plus(index));
  }

  private static void foundOneOf(LibraryCall call, String characters) {
    long index = span(call, characters, false);
    found(call, characters.indexOf(call.byteAt(call.pointer(0), index)) < 0 ? -1 : index);
  }

  /** Counts the first argument's leading characters that are all in a set, or all outside it. */
  private static long span(LibraryCall call, String characters, boolean inside) {
    BitSet set = new BitSet();
    characters.chars().forEach(set::set);
    for (long index = 0; ; index++) {
      call.machine().meter().spend(1);
      int next = call.byteAt(call.pointer(0), index);
      if (next == 0 || set.get(next) != inside) {
        return index;
      }
    }
  }

  private static void findSubstring(LibraryCall call) {
    String text = call.string(0);
    String wanted = call.string(1);
    for (int index = 0; index + wanted.length() <= text.length(); index++) {
      call.machine().meter().spend(1 + wanted.length() / Long.SIZE);
      if (text.startsWith(wanted, index)) {
        found(call, index);
        return;
      }
    }
    found(call, -1);
  }

  private static void wideLength(LibraryCall call) {
    boolean isWindows = call.machine().linker().triple().contains("windows");
    ValueLayout character = ValueLayout.integer(isWindows ? Short.SIZE : Integer.SIZE);
    long length = 0;
    while (Numbers.requireLong(
            call.memory().load(call.pointer(0).plus(length * character.size()), character, 1),
            "a character")
        != 0) {
      call.machine().meter().spend(1);
      length++;
    }
    call.finish(length);
  }

  /** Compares bytes as loads would, so that poison and undef reach the result. */
  private static void compareMemory(LibraryCall call, boolean isOrdered) {
    long size = call.size(2);
    if (size != 0) {
      // All bytes must be dereferenceable, even after the first difference.
      call.memory().locate(call.pointer(0), size, 1, "read");
      call.memory().locate(call.pointer(1), size, 1, "read");
    }
    boolean isUndef = false;
    long difference = 0;
    for (long index = 0; index != size && difference == 0; index++) {
      call.machine().meter().spend(1);
      RuntimeValue left = call.memory().load(call.pointer(0).plus(index), ValueLayout.BYTE, 1);
      RuntimeValue right = call.memory().load(call.pointer(1).plus(index), ValueLayout.BYTE, 1);
      if (left == RuntimeValue.POISON || right == RuntimeValue.POISON) {
        call.finish(RuntimeValue.POISON);
        return;
      }
      isUndef |= !Numbers.isDefined(left) || !Numbers.isDefined(right);
      difference = unsigned(left) - unsigned(right);
    }
    RuntimeValue result = ordering(call, difference, isOrdered);
    // A target must get only results that are possible, as that of the sample bytes is.
    isUndef &= !call.machine().choices().isTarget();
    call.finish(isUndef ? ValueLayout.integer(call.resultWidth()).asUndef(result) : result);
  }

  private static long unsigned(RuntimeValue character) {
    return Numbers.low(PartialBits.sampleOf(character)) & 0xFF;
  }

  private static void compareStrings(LibraryCall call, long max, boolean ignoresCase) {
    IntUnaryOperator fold = ignoresCase ? IntFunctions::toLower : IntUnaryOperator.identity();
    int difference = 0;
    for (long index = 0; index != max; index++) {
      call.machine().meter().spend(1);
      int left = fold.applyAsInt(call.byteAt(call.pointer(0), index));
      difference = left - fold.applyAsInt(call.byteAt(call.pointer(1), index));
      if (difference != 0 || left == 0) {
        break;
      }
    }
    call.finish(ordering(call, difference, true));
  }

  /** C specifies only the sign of a comparison, and for bcmp not even that, so variants differ. */
  private static RuntimeValue ordering(LibraryCall call, long difference, boolean isOrdered) {
    if (difference != 0) {
      call.machine().use(Nondeterminism.FREEZE);
    }
    int variant = call.machine().variant();
    long sign = Long.signum(difference);
    long result = variant == 1 ? sign : variant == 2 && !isOrdered ? sign * sign : difference;
    return Numbers.of(result, call.resultWidth());
  }
}
