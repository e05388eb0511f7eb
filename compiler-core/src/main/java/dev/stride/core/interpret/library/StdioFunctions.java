package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The output functions of {@code stdio.h}, and the text that one run has printed. */
public final class StdioFunctions {
  public static final String OUTPUT = "stdout";
  public static final String ERRORS = "stderr";

  /** The maximum number of bytes that a run may print. */
  public static final int MAX_BYTES = 16 << 20;

  /** The output of each stream, with one character for each byte. */
  private final Map<String, StringBuilder> printed = new TreeMap<>();

  private int length;

  StdioFunctions() {}

  /** Returns the contents of the C library's global for stdout or stderr, or null for others. */
  public static @Nullable ObjectBytes standard(
      MemoryObject global, Linker linker, ResourceMeter meter) {
    ValueLayout pointer = linker.layout(PointerType.DEFAULT);
    for (String name : List.of(OUTPUT, ERRORS)) {
      if (List.of("@" + name, "@__" + name + "p").contains(global.label())
          && global.size() == pointer.size()) {
        ObjectBytes contents = ObjectBytes.zeroed(meter, global.size());
        ValueCodec.write(contents, 0, pointer, linker.externalFunction(name));
        return contents;
      }
    }
    return null;
  }

  public Set<String> names() {
    return printed.keySet();
  }

  /** Returns the output of a stream, with one character for each byte. */
  public String text(String stream) {
    return Objects.toString(printed.get(stream), "");
  }

  /** Returns the number of bytes printed to all streams together. */
  public int length() {
    return length;
  }

  static long print(LibraryCall call, String stream, String text) {
    StdioFunctions output = call.library().streams();
    if (text.length() > MAX_BYTES - output.length) {
      throw StopException.exhausted("it prints more than %s bytes", MAX_BYTES);
    }
    call.machine().meter().allocate(2L * text.length());
    output.length += text.length();
    if (!text.isEmpty()) {
      output.printed.computeIfAbsent(stream, key -> new StringBuilder()).append(text);
    }
    return text.length();
  }

  private static String stream(LibraryCall call, int index) {
    return call.memory().locate(call.pointer(index), 0, 1, "print").object().label()
            instanceof String name
        ? name
        : "a stream";
  }

  private static void putc(LibraryCall call, String stream) {
    long character = call.number(0) & 0xFF;
    print(call, stream, String.valueOf((char) character));
    call.finish(character);
  }

  private static void fwrite(LibraryCall call) {
    if (call.size(1) == 0 || call.size(2) == 0) {
      call.finish(0);
      return;
    }
    String stream = stream(call, 3);
    String text = call.text(call.pointer(0), call.size(1) * call.size(2));
    call.finish(print(call, stream, text) == 0 ? 0 : call.size(2));
  }

  static void addTo(Library.Table table) {
    table.add(
        "printf iprintf __small_printf",
        "p*:d",
        call -> call.finish(print(call, OUTPUT, Printf.of(call, 0))));
    table.add(
        "fprintf fiprintf __small_fprintf",
        "pp*:d",
        call -> call.finish(print(call, stream(call, 0), Printf.of(call, 1))));
    table.add("vprintf", "pp:d", call -> call.finish(print(call, OUTPUT, Printf.ofList(call, 0))));
    table.add(
        "vfprintf",
        "ppp:d",
        call -> call.finish(print(call, stream(call, 0), Printf.ofList(call, 1))));
    table.add("puts", "p:d", call -> call.finish(print(call, OUTPUT, call.string(0) + '\n')));
    table.add(
        "fputs fputs_unlocked",
        "pp:d",
        call -> call.finish(print(call, stream(call, 1), call.string(0))));
    table.add("putchar putchar_unlocked", "d:d", call -> putc(call, OUTPUT));
    table.add(
        "fputc putc fputc_unlocked putc_unlocked _IO_putc",
        "dp:d",
        call -> putc(call, stream(call, 1)));
    table.add("fwrite fwrite_unlocked", "pzzp:z", StdioFunctions::fwrite);
    table.add("fflush fflush_unlocked", "p:d", call -> call.finish(0));
    table.add(
        "sprintf siprintf __small_sprintf", "pp*:d", call -> store(call, Printf.of(call, 1), -1));
    table.add("snprintf", "pzp*:d", call -> store(call, Printf.of(call, 2), call.size(1)));
    table.add("vsprintf", "ppp:d", call -> store(call, Printf.ofList(call, 1), -1));
    table.add("vsnprintf", "pzpp:d", call -> store(call, Printf.ofList(call, 2), call.size(1)));
  }

  /** Finishes an {@code snprintf}. {@code room} is unsigned, and includes the terminator. */
  static void store(LibraryCall call, String text, long room) {
    if (room != 0) {
      call.write(
          call.pointer(0),
          (room > 0 && room <= text.length() ? text.substring(0, (int) room - 1) : text) + '\0');
    }
    call.finish(text.length());
  }
}
