package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Dispatches calls to the library functions of C, C++ and mlir-runner, and holds their state for
 * one run.
 */
public final class Library {
  /** Registers library functions. */
  @FunctionalInterface
  interface Table {
    /** Registers a body under space-separated names, for a signature of {@link Prototype}. */
    void add(String names, String signature, Consumer<LibraryCall> body);
  }

  private record Entry(Prototype prototype, Consumer<LibraryCall> body) {}

  private static final Map<String, List<Entry>> BY_NAME = table();

  private final StdioFunctions streams = new StdioFunctions();

  /** The exceptions whose handlers are running, with the innermost first. */
  final Deque<UnwindFunctions.Caught> caught = new ArrayDeque<>();

  /** The destructor of each exception object. */
  final Map<RuntimeValue, RuntimeValue> destructors = new HashMap<>();

  /** The number of times that the run has read the clock. */
  long clockReads;

  private final IdentityHashMap<CallDescriptor, Map<MemoryObject, Optional<Entry>>> resolved =
      new IdentityHashMap<>();

  private static Map<String, List<Entry>> table() {
    Map<String, List<Entry>> all = new HashMap<>();
    Table table =
        (names, signature, body) -> {
          Entry entry = new Entry(Prototype.of(signature), body);
          for (String name : names.split(" ", -1)) {
            all.computeIfAbsent("@" + name, key -> new ArrayList<>()).add(entry);
          }
        };
    HeapFunctions.addTo(table);
    StringFunctions.addTo(table);
    StringSearches.addTo(table);
    FortifiedFunctions.addTo(table);
    IntFunctions.addTo(table);
    NumberParsing.addTo(table);
    MathFunctions.addTo(table);
    StdioFunctions.addTo(table);
    UnwindFunctions.addTo(table);
    OpenMpFunctions.addTo(table);
    RunnerFunctions.addTo(table);
    MemRefFunctions.addTo(table);
    return Map.copyOf(all);
  }

  public StdioFunctions streams() {
    return streams;
  }

  /**
   * Executes a call that an optimiser may take for the library's function, or else returns false. A
   * call that is {@code nobuiltin}, or whose types are not those of C, may do anything.
   */
  public boolean call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
    return dispatch(function, new LibraryCall(this, call, arguments, machine), true);
  }

  /** Executes a call as a linker would bind it, or returns false if no function fits it. */
  public boolean callLinked(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
    return dispatch(function, new LibraryCall(this, call, arguments, machine), false);
  }

  private boolean dispatch(MemoryObject function, LibraryCall call, boolean onlyBuiltins) {
    Optional<Entry> entry =
        resolved
            .computeIfAbsent(call.site(), key -> new HashMap<>())
            .computeIfAbsent(function, key -> find(key.label(), call, onlyBuiltins));
    entry.ifPresent(each -> each.body.accept(call));
    return entry.isPresent() || HeapFunctions.callByAttributes(call);
  }

  private static Optional<Entry> find(Object label, LibraryCall call, boolean onlyBuiltins) {
    String name = label instanceof String text && text.startsWith("@") ? text.substring(1) : "";
    Operation op = call.site().op();
    boolean isChecked = onlyBuiltins && op.kind() instanceof CallOp && LibFuncs.isKnown(name);
    return BY_NAME.getOrDefault("@" + name, List.of()).stream()
        .filter(each -> each.prototype.fits(call.site()))
        .filter(
            each ->
                !isChecked
                    || (isBuiltin(op)
                        && each.prototype.matches(call.site(), call.machine().linker())))
        .findFirst();
  }

  private static boolean isBuiltin(Operation call) {
    return !Calls.has(call, AttributeKind.NOBUILTIN) || Calls.has(call, AttributeKind.BUILTIN);
  }

  /** Runs the function of this name, whose prototype the call must fit. */
  static void forward(String name, LibraryCall call) {
    find("@" + name, call, false).orElseThrow().body.accept(call);
  }
}
