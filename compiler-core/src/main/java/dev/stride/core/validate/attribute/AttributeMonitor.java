package dev.stride.core.validate.attribute;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.CallMonitor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks the attributes that speak of a whole call: {@code memory}, {@code readonly}, {@code
 * captures}, {@code noalias}, {@code nofree}, {@code willreturn} and their like, and {@code tail}.
 * It notes the first promise that is broken and lets the run go on, since a broken promise matters
 * only if the other version keeps it, or differs.
 */
public final class AttributeMonitor implements CallMonitor {
  /** Deeper calls are not followed, because each access is checked against each of them. */
  private static final int MAX_ACTIVE = 24;

  /** Gives the promises of the two kinds of operation that make them. */
  public interface Declarations {
    Promises ofFunction(Operation function);

    Promises ofCall(CallDescriptor call, MemoryObject callee);

    /** Returns true if the input has only one pointer into an object. */
    boolean isExclusive(MemoryObject object);
  }

  private final Machine machine;
  private final Declarations declarations;
  private final List<Activation> active = new ArrayList<>();
  private final Set<MemoryObject> pinned = new HashSet<>();
  private @Nullable RunOutcome violation;
  private boolean isComplete = true;

  public AttributeMonitor(Machine machine, Declarations declarations) {
    this.machine = machine;
    this.declarations = declarations;
  }

  /** Returns the first broken promise, as undefined behaviour, or null. */
  public @Nullable RunOutcome violation() {
    return violation;
  }

  /** Returns true if all calls have been followed, so that no broken promise has been missed. */
  public boolean isComplete() {
    return isComplete;
  }

  private void violate(Activation call, String promise, String action, Object... arguments) {
    if (violation == null) {
      String owner = call.op.kind() instanceof FunctionLike ? "a function" : "a call";
      String format = action + ", against the " + promise + " of " + owner;
      violation =
          StopException.undefined(format, arguments)
              .at(machine.currentOp() == null ? call.op : machine.currentOp());
    }
  }

  private void violate(Argument argument, String promise, String action, Object... arguments) {
    violate(argument.owner, promise + " of argument " + (argument.index + 1), action, arguments);
  }

  @Override
  public List<RuntimeValue> calling(
      CallDescriptor call, MemoryObject callee, List<RuntimeValue> arguments, int depth) {
    // A library function that calls back does so in the name of its own call.
    boolean isCallback = !active.isEmpty() && active.get(active.size() - 1).depth == depth;
    if (isCallback || !(call.op().properties() instanceof CallSite site)) {
      return arguments;
    }
    StackFrame tailCaller =
        site.isTailCall() && machine.frame().stackSave() > 0 ? machine.frame() : null;
    return activate(call.op(), declarations.ofCall(call, callee), arguments, depth, tailCaller);
  }

  @Override
  public List<RuntimeValue> entering(Operation function, List<RuntimeValue> arguments, int depth) {
    if (!(function.properties() instanceof FunctionHeader header)) {
      return arguments;
    } else if (header.has(AttributeKind.NORECURSE)) {
      active.stream()
          .filter(each -> each.op == function)
          .forEach(each -> violate(each, "'norecurse'", "it recurses"));
    }
    return activate(function, declarations.ofFunction(function), arguments, depth, null);
  }

  private List<RuntimeValue> activate(
      Operation op,
      Promises promises,
      List<RuntimeValue> arguments,
      int depth,
      @Nullable StackFrame tailCaller) {
    if (!promises.needsMonitor() && tailCaller == null) {
      return arguments;
    } else if (active.size() == MAX_ACTIVE) {
      isComplete = false;
      return arguments;
    }
    machine.meter().spend(arguments.size() / 2);
    Activation call =
        new Activation(op, promises, arguments, depth, tailCaller, machine.memory().allocations());
    for (Argument argument : call.pointers) {
      MemoryObject object = argument.pointer.object();
      if (argument.promises.has(AttributeKind.NOALIAS)
          && object != null
          && !(depth == 1 && declarations.isExclusive(object))) {
        argument.log = new NoAliasLog(machine.meter());
      }
    }
    active.add(call);
    return call.arguments;
  }

  @Override
  public void returned(List<RuntimeValue> results, int depth) {
    while (!active.isEmpty() && active.get(active.size() - 1).depth >= depth) {
      Activation call = active.remove(active.size() - 1);
      checkReturn(call, results);
      call.close();
    }
  }

  private void checkReturn(Activation call, List<RuntimeValue> results) {
    if (call.promises.has(AttributeKind.NORETURN)) {
      violate(call, "'noreturn'", "it returns");
    }
    call.pointers.forEach(argument -> argument.finish(machine.memory()));
    Argument captured = call.captured(results, machine.memory());
    if (captured != null) {
      violate(captured, "'captures'", "a pointer outlives the call");
    }
    if (!results.isEmpty() && Numbers.isDefined(results.get(0))) {
      checkResult(call, results.get(0));
    }
  }

  private void checkResult(Activation call, RuntimeValue result) {
    List<Promises.Parameter> parameters = call.promises.parameters();
    for (int index = 0; index < Math.min(parameters.size(), call.arguments.size()); index++) {
      RuntimeValue given = call.arguments.get(index);
      if (parameters.get(index).has(AttributeKind.RETURNED)
          && Numbers.isDefined(given)
          && !(given instanceof AggregateValue)
          && !given.equals(result)) {
        violate(call, "'returned'", "the result is not argument %s", index + 1);
      }
    }
    if (call.promises.result().has(AttributeKind.NOALIAS)
        && result instanceof Pointer pointer
        && pointer.object() != null
        && !call.owns(pointer.object())) {
      violate(call, "'noalias'", "the result points into %s", pointer.object().label());
    }
  }

  @Override
  public void unwound(int depth) {
    while (!active.isEmpty() && active.get(active.size() - 1).depth >= depth) {
      active.remove(active.size() - 1).close();
    }
  }

  /** Is called when the run has ended within the calls that are still active. */
  public void neverReturns() {
    active.stream()
        .filter(call -> call.promises.has(AttributeKind.WILLRETURN))
        .forEach(call -> violate(call, "'willreturn'", "it does not return"));
  }

  private static boolean isUnchecked(Pointer pointer) {
    return pointer.object() == null
        || pointer.origin() == Pointer.Origin.UNKNOWN
        || pointer.object().kind() == MemoryObject.Kind.CONSTANT;
  }

  @Override
  public void accessing(Pointer pointer, Memory.Site site, long size, boolean writes) {
    if (active.isEmpty() || size == 0) {
      return;
    }
    machine.meter().spend(active.size() / 4);
    for (Activation call : active) {
      if (pointer.origin() == Pointer.Origin.UNKNOWN && writes) {
        call.pointers.stream()
            .filter(each -> each.pointer.object() == site.object())
            .forEach(each -> each.access(site, size, true));
      } else if (!isUnchecked(pointer) && !call.owns(site.object())) {
        check(call, Argument.behind(pointer, call), site, size, writes);
      }
    }
  }

  private void check(
      Activation call, @Nullable Argument base, Memory.Site site, long size, boolean writes) {
    MemoryObject object = site.object();
    String action = writes ? "it writes %s" : "it reads %s";
    if ((call.allowedOn(object, base) & (writes ? Effect.WRITE : Effect.READ)) == 0) {
      if (call.isCallersStack(object)) {
        violate(call, "'tail'", action, object.label());
      } else if (base != null) {
        violate(base, "memory attributes", action, object.label());
      } else {
        violate(call, "'memory'", action, object.label());
      }
    }
    if (base != null) {
      base.access(site, size, writes);
    }
    for (Argument each : call.pointers) {
      if (each.log != null
          && each.pointer.object() == object
          && each.log.conflicts(site.offset(), size, each == base, writes)) {
        violate(
            each, "'noalias'", "%s is written, and accessed through two pointers", object.label());
      }
    }
  }

  @Override
  public void stored(Pointer value, Memory.Site site) {
    for (Activation call : active) {
      Argument base = Argument.behind(value, call);
      if (base != null) {
        call.noteCopy(base, site);
      }
    }
  }

  @Override
  public void freeing(Pointer pointer) {
    for (Activation call : active) {
      if (!mayFree(call, pointer)) {
        violate(
            call, "'nofree' or 'memory'", "it frees %s", requireNonNull(pointer.object()).label());
      }
    }
  }

  private static boolean mayFree(Activation call, Pointer pointer) {
    if (isUnchecked(pointer) || call.owns(requireNonNull(pointer.object()))) {
      return true;
    }
    Argument base = Argument.behind(pointer, call);
    return !call.promises.has(AttributeKind.NOFREE)
        && (base == null || !base.promises.has(AttributeKind.NOFREE))
        && (call.allowedOn(pointer.object(), base) & Effect.WRITE) != 0;
  }

  @Override
  public void pinned(Pointer pointer) {
    if (pointer.object() != null && pinned.add(pointer.object())) {
      machine.meter().allocate(Long.SIZE);
    }
  }

  // The rest tells a function without a body what it may do without breaking a promise.

  public boolean mayFree(Pointer pointer) {
    return !pinned.contains(pointer.object())
        && active.stream().allMatch(call -> mayFree(call, pointer));
  }

  public boolean isPromised(AttributeKind kind) {
    return active.stream().anyMatch(call -> call.promises.has(kind));
  }

  /** Returns the bits that all active calls allow. */
  private int all(ToIntFunction<Activation> allowed) {
    int bits = -1;
    for (Activation call : active) {
      bits &= allowed.applyAsInt(call);
    }
    return bits;
  }

  public int allowedThrough(Pointer pointer) {
    return isUnchecked(pointer)
        ? Promises.READ_WRITE
        : all(
            call ->
                call.allowedOn(requireNonNull(pointer.object()), Argument.behind(pointer, call)));
  }

  public int allowedOnOtherMemory() {
    return all(call -> call.promises.onOtherMemory());
  }

  public int allowedOnInaccessibleMemory() {
    return all(call -> call.promises.onInaccessibleMemory());
  }

  public int allowedCaptures(Pointer pointer) {
    return all(
        call -> {
          Argument base = Argument.behind(pointer, call);
          return base == null ? CaptureComponents.ALL : base.promises.captures();
        });
  }

  /** Returns the objects that only pointers based on a {@code noalias} argument may touch now. */
  public Set<MemoryObject> noAliasObjects() {
    return active.stream()
        .flatMap(call -> call.pointers.stream())
        .filter(argument -> argument.log != null)
        .map(argument -> requireNonNull(argument.pointer.object()))
        .collect(Collectors.toSet());
  }
}
