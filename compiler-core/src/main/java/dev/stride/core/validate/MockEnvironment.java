package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.library.Library;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Environment;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.validate.attribute.AttributeMonitor;
import dev.stride.core.validate.attribute.Promises;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The environment of one run. It records each call of a function without a body that has side
 * effects. The source's run invents what such functions do, and the later runs replay that.
 */
final class MockEnvironment implements Environment, AttributeMonitor.Declarations {
  /**
   * An external call or a volatile access.
   *
   * @param detail anything else that must match, such as the attributes of an unregistered op
   * @param values the arguments, and then the pointers that earlier calls have kept
   * @param memory the memory that the callee could read, or null for an access
   * @param printed the number of bytes printed before the event
   */
  record Event(
      Operation op,
      String what,
      String detail,
      List<RuntimeValue> values,
      List<ValueLayout> layouts,
      int argumentCount,
      @Nullable MemorySnapshot memory,
      int printed) {}

  private final InitialState initial;
  private final ModulePair modules;
  private final Program program;
  private final boolean misaligns;
  private final Library library = new Library();
  private final List<Event> events = new ArrayList<>();
  private final List<RuntimeValue> kept = new ArrayList<>();
  private final Map<String, Integer> purePositions = new HashMap<>();
  private PureCalls.Epoch epoch = new PureCalls.Epoch(0, 0);
  private Refinement.@Nullable Difference newPromise;
  private int calls;
  private long libraryCalls;

  MockEnvironment(InitialState initial, Program program) {
    this.initial = initial;
    this.modules = initial.pair.modules;
    this.program = program;
    this.misaligns = initial.input.profile().has(InputProfile.Feature.MISALIGNED);
  }

  List<Event> events() {
    return events;
  }

  StdioFunctions streams() {
    return library.streams();
  }

  /**
   * Returns the number of all calls and volatile accesses, after which anything may be different.
   */
  long interactions() {
    return libraryCalls + events.size();
  }

  /**
   * Returns the first call at which this run promises more of the callee than the source, or null.
   */
  Refinement.@Nullable Difference newPromise() {
    return newPromise;
  }

  @Override
  public ObjectBytes initialContents(MemoryObject object, Machine machine) {
    return initial.initialContents(object, program, machine.meter());
  }

  @Override
  public RoundingMode initialRoundingMode() {
    return initial.roundingMode();
  }

  @Override
  public Pointer variadicArguments() {
    return initial.variadicArguments();
  }

  @Override
  public boolean interposes(MemoryObject function) {
    return initial.interposes(function);
  }

  @Override
  public MemoryObject objectAtNull() {
    return initial.objectAtNull();
  }

  @Override
  public boolean isAligned(MemoryObject object, long alignment) {
    if (!misaligns) {
      return true;
    }
    long promised = object.isLocal() ? object.alignment() : modules.alignmentOf(object, program);
    return promised == 0 || alignment <= promised;
  }

  @Override
  public Promises ofFunction(Operation function) {
    return modules.promisesOf(function);
  }

  @Override
  public Promises ofCall(CallDescriptor call, MemoryObject callee) {
    return calleeOf(call, callee).ownPromises;
  }

  @Override
  public boolean isExclusive(MemoryObject object) {
    return initial.noAliasOwner(object) != null;
  }

  private ExternalCallee calleeOf(CallDescriptor call, MemoryObject function) {
    return modules.calleeOf(call, function, program, interposes(function));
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
            arguments.size(),
            null,
            streams().length()));
  }

  @Override
  public void call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> given, Machine machine) {
    ExternalCallee callee = calleeOf(call, function);
    List<RuntimeValue> arguments = callee.enforce(given, machine);
    if (!interposes(function) && library.call(function, call, arguments, machine)) {
      libraryCalls++;
      return;
    } else if (modules.origin == ModulePair.Origin.ANY_COMPILER
        && (call.op().hasTrait(Trait.UNREGISTERED) || !callee.matchesDeclaration())) {
      machine.use(Nondeterminism.VALUE);
    }
    MockCall mock =
        new MockCall(
            callee, arguments, kept, initial, (AttributeMonitor) machine.monitor(), machine);
    CalleeBehavior behavior = initial.isFrozen() ? replay(mock) : invent(mock, machine);
    epoch = epoch.after(behavior.effects());
    mock.perform(behavior);
  }

  private CalleeBehavior invent(MockCall call, Machine machine) {
    CalleeBehavior behavior;
    if (call.effects.hasSideEffects()) {
      behavior = call.invent(addEvent(call));
      initial.script.sequence.add(behavior);
    } else {
      behavior = initial.script.pure.record(call, epoch, machine.meter());
    }
    if (call.callee.mayBeBetterKnown()
        && !behavior.writes().isEmpty()
        && modules.origin == ModulePair.Origin.ANY_COMPILER) {
      machine.use(Nondeterminism.VALUE);
    }
    initial.script.note(behavior, call.callee);
    return behavior;
  }

  /** Finds the source's call that this one stands for. If there is none, that is an event too. */
  private CalleeBehavior replay(MockCall call) {
    List<CalleeBehavior> sequence = initial.script.sequence;
    CalleeBehavior next =
        calls < sequence.size() && sequence.get(calls).callee().equals(call.callee.name)
            ? sequence.get(calls)
            : null;
    CalleeBehavior found =
        next != null && call.effects.hasSideEffects()
            ? null
            : initial.script.pure.find(call, epoch, purePositions);
    // Two calls without side effects may change places, even if one of them never returns.
    boolean mayBeNew = call.callee.isSpeculatable() || initial.script.pure.endedRun();
    if (found == null && next == null && !call.effects.hasSideEffects() && mayBeNew) {
      return call.invent(PureCalls.keyOf(call) + "#new");
    } else if (found == null) {
      String key = addEvent(call);
      found = next;
      if (found == null) {
        return call.invent(key);
      }
    }
    checkPromises(call, found);
    return found.fits(call.callee.call) ? found : call.invent(found.key());
  }

  private void checkPromises(MockCall call, CalleeBehavior original) {
    String lost = original.effects().lostIn(call.effects);
    if (lost != null && newPromise == null) {
      String format =
          "at %s, attributes promise after, but not before, that the callee does not %s";
      newPromise =
          Refinement.Difference.of(
              format.formatted(call.callee.describe(), lost), call.callee.call.op(), events.size());
    }
  }

  /** Records a call, and returns a name for what it produces. */
  private String addEvent(MockCall call) {
    Operation op = call.callee.call.op();
    events.add(
        new Event(
            op,
            call.callee.describe(),
            detailOf(op),
            call.values,
            call.layouts,
            call.effects.captures().size(),
            call.snapshot(),
            streams().length()));
    return call.callee.name + "#" + calls++;
  }

  private static String detailOf(Operation op) {
    if (!op.hasTrait(Trait.UNREGISTERED)) {
      return "";
    }
    Object kept = op.properties() instanceof UnregisteredOp.OpaqueProperties opaque ? opaque : "";
    return op.discardableAttrs() + " " + kept;
  }
}
