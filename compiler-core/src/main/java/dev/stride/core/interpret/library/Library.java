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
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The library of one run. */
public final class Library {
  /** Collects the families. */
  @FunctionalInterface
  interface Table {
    /**
     * {@code names} have spaces between them. The signature has a letter for each argument, {@code
     * *} for any further ones, and after a colon a letter for the result: {@code i}, {@code f} or
     * {@code p}.
     */
    void add(String names, String signature, BiConsumer<LibraryCall, Library> body);
  }

  private record Entry(
      String parameters, boolean variadic, String result, BiConsumer<LibraryCall, Library> body) {
    boolean suits(CallDescriptor call) {
      String given = letters(call.argumentForms());
      return (variadic ? given.startsWith(parameters) : given.equals(parameters))
          && result.startsWith(letters(call.resultForms()));
    }

    private static String letters(List<ValueLayout> forms) {
      return forms.stream()
          .map(form -> form.kind().name().substring(0, 1).toLowerCase(Locale.ROOT))
          .collect(Collectors.joining());
    }
  }

  private static final Map<String, Entry> BY_NAME = table();

  private final StdioFunctions streams = new StdioFunctions();

  /** The exceptions whose handlers are running, the innermost first. */
  final Deque<UnwindFunctions.Caught> caught = new ArrayDeque<>();

  /** By exception object, what destroys it. */
  final Map<RuntimeValue, RuntimeValue> destructors = new HashMap<>();

  private final IdentityHashMap<CallDescriptor, Map<MemoryObject, Optional<Entry>>> resolved =
      new IdentityHashMap<>();

  private static Map<String, Entry> table() {
    Map<String, Entry> all = new HashMap<>();
    Table table =
        (names, signature, body) -> {
          String[] sides = signature.split(":", -1);
          Arrays.stream(names.split(" "))
              .forEach(
                  name ->
                      all.put(
                          "@" + name,
                          new Entry(
                              sides[0].replace("*", ""), sides[0].endsWith("*"), sides[1], body)));
        };
    HeapFunctions.addTo(table);
    StringFunctions.addTo(table);
    MathFunctions.addTo(table);
    StdioFunctions.addTo(table);
    UnwindFunctions.addTo(table);
    return Map.copyOf(all);
  }

  /** The functions that it has, with {@code @} before each. */
  public static Set<String> names() {
    return BY_NAME.keySet();
  }

  public StdioFunctions streams() {
    return streams;
  }

  /** Makes the call and says so, if the library has a function of this name and type. */
  public boolean call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
    Optional<Entry> entry =
        resolved
            .computeIfAbsent(call, key -> new HashMap<>())
            .computeIfAbsent(
                function,
                key ->
                    Optional.ofNullable(BY_NAME.get(function.label()))
                        .filter(each -> each.suits(call)));
    LibraryCall running = new LibraryCall(call, arguments, machine);
    entry.ifPresent(each -> each.body.accept(running, this));
    return entry.isPresent() || HeapFunctions.callByAttributes(running);
  }
}
