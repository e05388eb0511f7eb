package dev.stride.core.interpret.library;

import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Dispatches calls to the library functions of C, C++ and mlir-runner, and holds their state for
 * one run.
 */
public final class Library {
  /** Registers library functions. */
  @FunctionalInterface
  interface Table {
    /**
     * Registers a body under space-separated names. The signature has a letter ({@code i}, {@code
     * f} or {@code p}, and {@code h} for a memref or a tensor) for each parameter, {@code *} for
     * varargs, a colon, and the result's letter.
     */
    void add(String names, String signature, Consumer<LibraryCall> body);
  }

  private record Entry(
      String parameters, boolean variadic, String result, Consumer<LibraryCall> body) {
    boolean accepts(CallDescriptor call) {
      String given = letters(call.argLayouts());
      return (variadic ? given.startsWith(parameters) : given.equals(parameters))
          && result.startsWith(letters(call.resultLayouts()));
    }

    private static String letters(List<ValueLayout> layouts) {
      return layouts.stream()
          .map(
              layout ->
                  layout.kind() == ValueLayout.Kind.TENSOR
                      ? ValueLayout.Kind.HANDLE
                      : layout.kind())
          .map(kind -> kind.name().substring(0, 1).toLowerCase(Locale.ROOT))
          .collect(Collectors.joining());
    }
  }

  private static final Map<String, Entry> BY_NAME = table();

  private final StdioFunctions streams = new StdioFunctions();

  /** The exceptions whose handlers are running, with the innermost first. */
  final Deque<UnwindFunctions.Caught> caught = new ArrayDeque<>();

  /** The destructor of each exception object. */
  final Map<RuntimeValue, RuntimeValue> destructors = new HashMap<>();

  /** The number of times that the run has read the clock. */
  long clockReads;

  private final IdentityHashMap<CallDescriptor, Map<MemoryObject, Optional<Entry>>> resolved =
      new IdentityHashMap<>();

  private static Map<String, Entry> table() {
    Map<String, Entry> all = new HashMap<>();
    Table table =
        (names, signature, body) -> {
          String[] sides = signature.split(":", -1);
          Entry entry =
              new Entry(sides[0].replace("*", ""), sides[0].endsWith("*"), sides[1], body);
          Arrays.stream(names.split(" ")).forEach(name -> all.put("@" + name, entry));
        };
    HeapFunctions.addTo(table);
    StringFunctions.addTo(table);
    MathFunctions.addTo(table);
    StdioFunctions.addTo(table);
    UnwindFunctions.addTo(table);
    OpenMpFunctions.addTo(table);
    RunnerFunctions.addTo(table);
    MemRefFunctions.addTo(table);
    return Map.copyOf(all);
  }

  /** Returns the names of all library functions, each with its {@code @}. */
  public static Set<String> names() {
    return BY_NAME.keySet();
  }

  public StdioFunctions streams() {
    return streams;
  }

  /** Executes a call, or returns false if no library function has its name and type. */
  public boolean call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
    Map<MemoryObject, Optional<Entry>> callees =
        resolved.computeIfAbsent(call, key -> new HashMap<>());
    Optional<Entry> entry =
        callees.computeIfAbsent(
            function,
            key ->
                Optional.ofNullable(BY_NAME.get(key.label())).filter(each -> each.accepts(call)));
    LibraryCall running = new LibraryCall(this, call, arguments, machine);
    entry.ifPresent(each -> each.body.accept(running));
    return entry.isPresent() || HeapFunctions.callByAttributes(running);
  }
}
