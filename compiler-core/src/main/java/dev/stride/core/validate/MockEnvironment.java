package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.library.Library;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.ByteTag;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Environment;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.machine.WideBits;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Spelling;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The environment of one run. It records each call of a function without a body, and responds with
 * results and writes that depend only on the input and on the number of earlier such calls.
 */
final class MockEnvironment implements Environment {
  /** The number of bytes that a callee overwrites in a stack or heap object, and in any other. */
  private static final long LOCAL_WRITE = 1024;

  private static final long OTHER_WRITE = 16;

  /** The C functions that other optimisers may fold or replace, and that our library lacks. */
  private static final Pattern FOLDED_BY_OTHERS =
      Pattern.compile(
          "@(?:_*(?:str|stp|mem|wcs|wmem|is|to|ato|ffs|fls|bcopy|bzero|sincos|v?[fs]?n?printf|frexp|modf|remquo|fdim|nan|cabs|logb|ilogb|tgamma|nextafter|remainder|fput|Zn[wa]|Zd[la])).*");

  /**
   * An external call or a volatile access.
   *
   * @param detail anything else that must match, such as the attributes of an unregistered op
   * @param memory the memory that the callee could read, or null for an access
   * @param printed the number of bytes printed before the event
   */
  record Event(
      Operation op,
      String what,
      String detail,
      List<RuntimeValue> arguments,
      List<ValueLayout> layouts,
      @Nullable MemorySnapshot memory,
      int printed) {}

  /** A callee's write to where an argument points, or to {@code place} if the index is -1. */
  record Write(int argument, Pointer place, long size) {}

  record Behavior(List<Write> writes, boolean raises) {}

  private final InitialState initial;
  private final ModulePair modules;
  private final Program program;
  private final Library library = new Library();
  private final List<Event> events = new ArrayList<>();
  private int calls;

  MockEnvironment(InitialState initial, Program program) {
    this.initial = initial;
    this.modules = initial.pair.modules;
    this.program = program;
  }

  List<Event> events() {
    return events;
  }

  StdioFunctions streams() {
    return library.streams();
  }

  @Override
  public ObjectBytes initialContents(MemoryObject object, Machine machine) {
    return initial.initialContents(object, program, machine.meter());
  }

  /** Returns the default mode for more than half of the inputs. */
  @Override
  public RoundingMode initialRoundingMode() {
    List<RoundingMode> modes = FloatEnvironment.MODES;
    int draw = Math.floorMod(Bytes.mix(initial.input.seed()), 2 * modes.size());
    return draw < modes.size() ? modes.get(draw) : RoundingMode.HALF_EVEN;
  }

  @Override
  public Pointer variadicArguments() {
    return initial.variadicArguments();
  }

  @Override
  public void accessedVolatile(
      RuntimeValue address,
      ValueLayout layout,
      RuntimeValue value,
      boolean writes,
      Machine machine) {

    machine.meter().allocate(ObjectBytes.PAGE_SIZE);
    // An optimiser may split a stack variable, but it keeps the accesses.
    List<RuntimeValue> arguments =
        Pointer.isLocal(address) ? List.of(value) : List.of(value, address);
    events.add(
        new Event(
            requireNonNull(machine.currentOp()),
            writes ? "a volatile write" : "a volatile read",
            "",
            arguments,
            List.of(layout, program.layout(PointerType.DEFAULT)).subList(0, arguments.size()),
            null,
            streams().length()));
  }

  @Override
  public void call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
    if (library.call(function, call, arguments, machine)) {
      return;
    }
    String name = function.label().toString();
    boolean isUndeclared = call.op().hasTrait(Trait.UNREGISTERED);
    if (modules.origin == ModulePair.Origin.ANY_COMPILER
        && (isUndeclared || FOLDED_BY_OTHERS.matcher(name).matches())) {
      machine.use(Nondeterminism.VALUE);
    }
    ExternalCallee callee =
        new ExternalCallee(
            call,
            Stream.of(modules.srcProgram, modules.tgtProgram)
                .map(each -> each.definitionOf(function))
                .filter(Objects::nonNull)
                .toList());
    if (!callee.hasSideEffects()) {
      callPure(name, call, callee, arguments, machine);
      return;
    }
    List<RuntimeValue> readable = new ArrayList<>(arguments);
    for (int index = 0; index < arguments.size(); index++) {
      if (!callee.mayRead(index) && Pointer.isLocal(arguments.get(index))) {
        readable.set(index, RuntimeValue.POISON);
      }
    }
    MemorySnapshot memory =
        new MemorySnapshot(
            machine, readable, object -> callee.mayReadElsewhere() && isVisible(object));
    events.add(
        new Event(
            call.op(),
            "a call of '" + Spelling.abbreviate(name) + "'",
            isUndeclared ? call.op().discardableAttrs() + " " + propertiesOf(call.op()) : "",
            initial.isFrozen() && program == modules.tgtProgram ? arguments : readable,
            call.argLayouts(),
            memory,
            streams().length()));
    callImpure(name + "#" + calls, call, callee, arguments, machine);
    calls++;
  }

  private static Object propertiesOf(Operation op) {
    return op.properties() instanceof UnregisteredOp.OpaqueProperties kept ? kept : "";
  }

  private boolean isVisible(MemoryObject object) {
    return object.kind() == MemoryObject.Kind.BUFFER
        ? initial.noAliasOwner(object) == null
        : object.kind() == MemoryObject.Kind.GLOBAL && modules.isPublic(object);
  }

  /** Completes a call that may be moved or dropped, so its results depend on its arguments only. */
  private void callPure(
      String name,
      CallDescriptor call,
      ExternalCallee callee,
      List<RuntimeValue> arguments,
      Machine machine) {
    StringBuilder key = new StringBuilder(name);
    boolean defined = true;
    for (int index = 0; index < arguments.size(); index++) {
      defined &= appendKey(arguments.get(index), call.argLayouts().get(index), key);
    }
    machine.finishCall(
        call,
        defined
            ? results(name + "#" + Integer.toHexString(key.toString().hashCode()), call, callee)
            : call.resultLayouts().stream().map(ValueLayout::poison).toList());
  }

  private static boolean appendKey(RuntimeValue value, ValueLayout layout, StringBuilder key) {
    if (value instanceof AggregateValue aggregate) {
      return IntStream.range(0, aggregate.size())
          .allMatch(index -> appendKey(aggregate.get(index), layout.member(index), key));
    } else if (value instanceof Pointer pointer) {
      key.append(StateRefinement.isAnonymous(pointer.object()) ? 0 : pointer.address());
    } else if (value instanceof Bits || value instanceof WideBits) {
      boolean isNaN = layout.type() instanceof FloatType type && Floats.isNaN(value, type);
      key.append(isNaN ? 0 : value.hashCode());
    }
    key.append(',');
    return Numbers.isDefined(value);
  }

  private List<RuntimeValue> results(String key, CallDescriptor call, ExternalCallee callee) {
    List<ValueLayout> layouts = call.resultLayouts();
    return Lists.tabulate(
        layouts.size(),
        at -> initial.generate(layouts.get(at), callee.resultGuarantee(), key + "." + at));
  }

  private void callImpure(
      String key,
      CallDescriptor call,
      ExternalCallee callee,
      List<RuntimeValue> arguments,
      Machine machine) {
    if (!initial.isFrozen()) {
      boolean raises = calls == initial.input.profile().throwingCall() && callee.mayThrow();
      initial.script.add(new Behavior(planWrites(callee, arguments, machine), raises));
    }
    Behavior behavior =
        calls < initial.script.size() ? initial.script.get(calls) : new Behavior(List.of(), false);
    for (int index = 0; index < behavior.writes.size(); index++) {
      Write write = behavior.writes.get(index);
      if (write.argument < arguments.size()) {
        RuntimeValue target =
            write.argument < 0 ? write.place : startOf(arguments.get(write.argument));
        machine.memory().replace(target, write.size, initial.memory(key + "*" + index));
      }
    }
    if (behavior.raises) {
      ValueLayout pointer = program.layout(PointerType.DEFAULT);
      Pointer object = (Pointer) initial.generate(pointer, ValueGuarantee.NON_NULL, key + "!");
      machine.raise(new Machine.Thrown(object, Pointer.NULL), call);
    } else if (callee.has(AttributeKind.NORETURN)) {
      throw StopException.exited("it calls a function that does not return");
    } else {
      machine.finishCall(call, results(key, call, callee));
    }
  }

  /** Returns the base pointer of a memref, or else the value itself. */
  static RuntimeValue startOf(RuntimeValue argument) {
    return argument instanceof MemRefDescriptor view ? view.base() : argument;
  }

  /** Chooses a callee's writes. Uninitialised memory counts as an output, and is always filled. */
  private List<Write> planWrites(
      ExternalCallee callee, List<RuntimeValue> arguments, Machine machine) {
    boolean eager = initial.input.profile().has(InputProfile.Feature.CALLEES_WRITE);
    List<Write> writes = new ArrayList<>();
    for (int index = 0; index < arguments.size(); index++) {
      boolean isWholeView =
          !(arguments.get(index) instanceof MemRefDescriptor view) || view.offset() == 0;
      if (callee.mayWrite(index)
          && isWholeView
          && startOf(arguments.get(index)) instanceof Pointer pointer) {
        long size = writable(pointer, machine);
        if (size > 0
            && (eager
                || machine.memory().contents(requireNonNull(pointer.object())).tag(pointer.offset())
                    == ByteTag.UNDEF)) {
          writes.add(new Write(index, pointer, size));
        }
      }
    }
    if (eager && callee.mayWriteElsewhere()) {
      for (MemoryObject object : List.copyOf(machine.memory().touched())) {
        Pointer start = object.at(object.origin());
        if (isVisible(object) && writable(start, machine) > 0) {
          writes.add(new Write(-1, start, writable(start, machine)));
        }
      }
    }
    return writes;
  }

  private static long writable(Pointer pointer, Machine machine) {
    MemoryObject object = pointer.object();
    if (object == null
        || object.kind() == MemoryObject.Kind.CONSTANT
        || !object.contains(pointer.offset(), 1)
        || machine.memory().contents(object).state() != ObjectBytes.State.LIVE) {
      return 0;
    }
    return Math.min(object.size() - pointer.offset(), object.isLocal() ? LOCAL_WRITE : OTHER_WRITE);
  }
}
