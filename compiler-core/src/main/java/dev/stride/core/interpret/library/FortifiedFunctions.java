package dev.stride.core.interpret.library;

import dev.stride.core.machine.StopException;
import java.util.function.ToLongFunction;

/** The functions of {@code _FORTIFY_SOURCE}, which abort rather than overflow an object. */
final class FortifiedFunctions {
  private FortifiedFunctions() {}

  static void addTo(Library.Table table) {
    add(table, "memcpy memmove mempcpy strncpy stpncpy", "ppzz:p", call -> call.size(2));
    add(table, "strlcpy strlcat", "ppzz:z", call -> call.size(2));
    add(table, "memset", "pdzz:p", call -> call.size(2));
    add(table, "memccpy", "ppdzz:p", call -> call.size(3));
    add(table, "strcpy stpcpy", "ppz:p", call -> call.strlen(1) + 1);
    add(table, "strcat", "ppz:p", call -> call.strlen(0) + call.strlen(1) + 1);
    add(
        table,
        "strncat",
        "ppzz:p",
        call -> call.strlen(0) + call.length(call.pointer(1), call.size(2)) + 1);
    add(table, "strlen", "pz:z", call -> call.strlen(0) + 1);
    table.add("__sprintf_chk", "pdzp*:d", call -> store(call, Printf.of(call, 3)));
    table.add("__vsprintf_chk", "pdzpp:d", call -> store(call, Printf.ofList(call, 3)));
    table.add("__snprintf_chk", "pzdzp*:d", call -> storeBounded("snprintf", call));
    table.add("__vsnprintf_chk", "pzdzpp:d", call -> storeBounded("vsnprintf", call));
    table.add("__printf_chk", "dp*:d", call -> Library.forward("printf", call.without(0, 1)));
    table.add("__fprintf_chk", "pdp*:d", call -> Library.forward("fprintf", call.without(1, 1)));
  }

  /** Registers the forms that take the size of the object as an extra last argument. */
  private static void add(
      Library.Table table, String names, String signature, ToLongFunction<LibraryCall> needed) {
    int last = signature.indexOf(':') - 1;
    for (String name : names.split(" ", -1)) {
      table.add(
          "__" + name + "_chk",
          signature,
          call -> {
            check(needed.applyAsLong(call), call.size(last));
            Library.forward(name, call.without(last, 1));
          });
    }
  }

  private static void store(LibraryCall call, String text) {
    check(text.length() + 1L, call.size(2));
    StdioFunctions.store(call, text, -1);
  }

  private static void storeBounded(String name, LibraryCall call) {
    check(call.size(1), call.size(3));
    Library.forward(name, call.without(2, 2));
  }

  private static void check(long needed, long size) {
    if (Long.compareUnsigned(needed, size) > 0) {
      throw StopException.exited("it aborts");
    }
  }
}
