package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.ByteTag;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import dev.stride.core.validate.attribute.AttributeMonitor;
import dev.stride.core.validate.attribute.CaptureComponents;
import dev.stride.core.validate.attribute.Promises;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call of a function without a body, which invents a behaviour or replays one. */
final class MockCall {
  /** The number of bytes that a callee overwrites in a stack or heap object, and in any other. */
  private static final long LOCAL_WRITE = 1024;

  private static final long OTHER_WRITE = 16;

  /** The size of a new object where no {@code allocsize} gives one. */
  private static final long UNKNOWN_SIZE = 1 << 24;

  private static final int MAX_KEPT = 8;

  // These make the steps of a call reflect the time that it takes.
  private static final int STEPS_PER_CALL = 60;
  private static final int STEPS_PER_VALUE = 10;

  final ExternalCallee callee;
  final CalleeEffects effects;

  /** The arguments, and then the pointers that earlier calls have kept. */
  final List<RuntimeValue> values;

  final List<ValueLayout> layouts;
  private final InitialState initial;
  private final InputProfile profile;
  private final Machine machine;
  private final AttributeMonitor monitor;
  private final List<RuntimeValue> kept;
  private final int count;

  MockCall(
      ExternalCallee callee,
      List<RuntimeValue> arguments,
      List<RuntimeValue> kept,
      InitialState initial,
      AttributeMonitor monitor,
      Machine machine) {
    this.callee = callee;
    this.initial = initial;
    this.profile = initial.input.profile();
    this.machine = machine;
    this.monitor = monitor;
    this.kept = kept;
    this.count = arguments.size();
    this.values = new ArrayList<>(arguments);
    this.layouts = new ArrayList<>(callee.call.argLayouts());
    values.addAll(kept);
    layouts.addAll(Collections.nCopies(kept.size(), machine.linker().layout(PointerType.DEFAULT)));
    for (int index = 0; index < count; index++) {
      Type copied = parameter(index).byValue();
      if (copied != null) {
        values.set(index, copy(values.get(index), machine.linker().layout(copied).stride()));
      }
    }
    machine.meter().spend(STEPS_PER_CALL + (long) STEPS_PER_VALUE * values.size());
    this.effects = CalleeEffects.of(callee, values, monitor, machine);
  }

  /** Returns the base pointer of a memref, or else the value itself. */
  static RuntimeValue startOf(RuntimeValue argument) {
    return argument instanceof MemRefDescriptor view ? view.base() : argument;
  }

  private Promises.Parameter parameter(int index) {
    return callee.promises.parameters().get(index);
  }

  /** Copies a {@code byval} argument, so that only its contents count. */
  private Pointer copy(RuntimeValue argument, long size) {
    Pointer copy = machine.memory().allocate(MemoryObject.Kind.HEAP, size, 1, false).at(0);
    machine.memory().copy(copy, argument, size, false);
    return copy;
  }

  /** Returns the memory that the callee can read. For a target, that is all that it might. */
  MemorySnapshot snapshot() {
    if (initial.isFrozen()) {
      return new MemorySnapshot(machine, values, initial::isVisible, true);
    }
    List<RuntimeValue> roots =
        IntStream.range(0, values.size())
            .filter(at -> effects.reads(at) || values.get(at) instanceof AggregateValue)
            .mapToObj(values::get)
            .toList();
    boolean readsAll = effects.readsOtherMemory();
    Set<MemoryObject> hidden = monitor.noAliasObjects();
    return new MemorySnapshot(
        machine,
        roots,
        object -> readsAll && initial.isVisible(object) && !hidden.contains(object),
        readsAll);
  }

  /** Chooses what the callee does, within its promises. The key decides the values. */
  CalleeBehavior invent(String key) {
    SplittableRandom random = initial.input.random(key);
    return new CalleeBehavior(
        callee.name,
        key,
        effects,
        chooseWrites(),
        chooseKept(),
        chooseFreed(random),
        chooseEnding(key, random),
        callee.call.resultLayouts());
  }

  /** Chooses the writes. Uninitialised memory counts as an output, and is always filled. */
  private List<CalleeBehavior.Write> chooseWrites() {
    boolean eager = profile.has(InputProfile.Feature.CALLEES_WRITE);
    List<CalleeBehavior.Write> writes = new ArrayList<>();
    for (int index = 0; index < values.size(); index++) {
      boolean isWholeView =
          !(values.get(index) instanceof MemRefDescriptor view) || view.offset() == 0;
      if (effects.writes(index)
          && isWholeView
          && startOf(values.get(index)) instanceof Pointer pointer) {
        List<Long> promised = index < count ? parameter(index).initializes() : List.of();
        long size = writable(pointer, promised.isEmpty() ? 0 : promised.get(promised.size() - 1));
        if (size > 0 && (eager || !promised.isEmpty() || isUninitialized(pointer))) {
          writes.add(new CalleeBehavior.Write(index, pointer, size));
        }
      }
    }
    if (eager && (effects.otherMemory() & Effect.WRITE) != 0) {
      Set<MemoryObject> hidden = monitor.noAliasObjects();
      for (MemoryObject object : List.copyOf(machine.memory().touched())) {
        Pointer start = object.at(object.origin());
        if (initial.isVisible(object) && !hidden.contains(object) && writable(start, 0) > 0) {
          writes.add(new CalleeBehavior.Write(-1, start, writable(start, 0)));
        }
      }
    }
    return writes;
  }

  private boolean isUninitialized(Pointer pointer) {
    return machine.memory().contents(requireNonNull(pointer.object())).tag(pointer.offset())
        == ByteTag.UNDEF;
  }

  private long writable(Pointer pointer, long atLeast) {
    MemoryObject object = requireNonNull(pointer.object());
    if (!object.contains(pointer.offset(), 1)
        || machine.memory().contents(object).state() != ObjectBytes.State.LIVE) {
      return 0;
    }
    long wanted = Math.max(atLeast, object.isLocal() ? LOCAL_WRITE : OTHER_WRITE);
    return Math.min(object.size() - pointer.offset(), wanted);
  }

  /** Chooses the arguments to keep, among those that callees could not reach otherwise. */
  private List<Integer> chooseKept() {
    return IntStream.range(0, count)
        .filter(
            at ->
                (effects.captures().get(at) & CaptureComponents.PROVENANCE)
                    == CaptureComponents.PROVENANCE)
        .filter(
            at ->
                effects.through().get(at) == Promises.READ_WRITE && isNew((Pointer) values.get(at)))
        .limit(MAX_KEPT - kept.size())
        .boxed()
        .toList();
  }

  private boolean isNew(Pointer pointer) {
    return !initial.isVisible(requireNonNull(pointer.object()))
        && (pointer.object().isLocal() || pointer.object().kind() == MemoryObject.Kind.BUFFER)
        && kept.stream()
            .noneMatch(each -> each instanceof Pointer old && old.object() == pointer.object());
  }

  private int chooseFreed(SplittableRandom random) {
    int index = count == 0 ? -1 : random.nextInt(count);
    return index >= 0
            && profile.has(InputProfile.Feature.CALLEES_FREE)
            && callee.isInstruction()
            && !callee.isLibFunc
            && effects.mayFree()
            && effects.writes(index)
            && values.get(index) instanceof Pointer pointer
            && isOnHeap(pointer)
            && monitor.mayFree(pointer)
        ? index
        : -1;
  }

  private static boolean isOnHeap(Pointer pointer) {
    MemoryObject object = requireNonNull(pointer.object());
    return (object.kind() == MemoryObject.Kind.HEAP || object.kind() == MemoryObject.Kind.BUFFER)
        && pointer.offset() == object.origin();
  }

  private CalleeBehavior.Ending chooseEnding(String key, SplittableRandom random) {
    Promises promises = callee.promises;
    boolean isAbrupt =
        !initial.isFrozen()
            && initial.script.countCall() == profile.abruptCall()
            && callee.isInstruction();
    boolean mayThrow =
        callee.call.unwind() != CallDescriptor.NO_UNWINDING
            && !promises.has(AttributeKind.NOUNWIND);
    if (isAbrupt && mayThrow && (random.nextBoolean() || !mayStay())) {
      return new CalleeBehavior.Throws();
    } else if ((isAbrupt && mayStay()) || promises.has(AttributeKind.NORETURN)) {
      return new CalleeBehavior.NeverReturns();
    }
    List<ValueLayout> results = callee.call.resultLayouts();
    for (int index = 0; index < count && !results.isEmpty(); index++) {
      if (parameter(index).has(AttributeKind.RETURNED)
          && layouts.get(index).isLike(results.get(0))) {
        return new CalleeBehavior.ReturnsArgument(index);
      }
    }
    CalleeBehavior.Ending pointer =
        results.size() == 1 && results.get(0).kind() == ValueLayout.Kind.POINTER
            ? choosePointer(random)
            : null;
    return pointer != null ? pointer : new CalleeBehavior.Returns(generateResults(key));
  }

  /** Returns true if the callee may exit or loop forever. Only the first counts as progress. */
  private boolean mayStay() {
    Predicate<AttributeKind> isPromised =
        kind -> callee.promises.has(kind) || monitor.isPromised(kind);
    return !isPromised.test(AttributeKind.WILLRETURN)
        && (effects.hasSideEffects() || !isPromised.test(AttributeKind.MUSTPROGRESS));
  }

  /** Chooses a result that points to a new object or to one of the caller's, or returns null. */
  private CalleeBehavior.@Nullable Ending choosePointer(SplittableRandom random) {
    ValueGuarantee guarantee = callee.resultGuarantee();
    if (callee.promises.result().has(AttributeKind.NOALIAS)) {
      long size = callee.promises.allocSize().isEmpty() ? UNKNOWN_SIZE : allocSize();
      boolean fails =
          profile.has(InputProfile.Feature.NULLS) && !guarantee.nonNull() && random.nextBoolean();
      return fails || !machine.memory().hasHeapFor(size)
          ? new CalleeBehavior.Returns(List.of(Pointer.NULL))
          : new CalleeBehavior.Allocates(size, guarantee.alignment());
    }
    int index = values.isEmpty() || random.nextBoolean() ? -1 : random.nextInt(values.size());
    return index >= 0
            && profile.has(InputProfile.Feature.OVERLAPS)
            && callee.promises.allocSize().isEmpty()
            && values.get(index) instanceof Pointer
            && layouts.get(index).isLike(callee.call.resultLayouts().get(0))
            && (index < count
                ? parameter(index).capturesInResult() == CaptureComponents.ALL
                    && parameter(index).byValue() == null
                : effects.reads(index))
        ? new CalleeBehavior.ReturnsArgument(index)
        : null;
  }

  /** Returns the size that {@code allocsize} gives, or a negative number. */
  private long allocSize() {
    long size = 1;
    for (long index : callee.promises.allocSize()) {
      long factor =
          index < count && values.get((int) index) instanceof Bits bits
              ? Bits.zeroExtend(bits.value(), layouts.get((int) index).width())
              : -1;
      size = size >= 0 && Math.multiplyHigh(size, factor) == 0 ? size * factor : -1;
    }
    return size;
  }

  private List<RuntimeValue> generateResults(String key) {
    List<ValueLayout> results = callee.call.resultLayouts();
    if (!effects.hasSideEffects() && !PureCalls.areDefined(values.subList(0, count))) {
      // The result must cover that for any value which a target passes in place of the undefined
      // one.
      return Lists.map(results, ValueLayout::poison);
    }
    List<RuntimeValue> generated =
        Lists.tabulate(
            results.size(),
            at -> initial.generate(results.get(at), callee.resultGuarantee(), key + "." + at));
    if (!callee.promises.allocSize().isEmpty()
        && !generated.isEmpty()
        && generated.get(0) instanceof Pointer pointer
        && pointer.object() != null
        && pointer.object().extent() != null
        && pointer.object().contains(pointer.offset(), allocSize())) {
      pointer.object().extent().cover(pointer.offset(), allocSize());
    }
    return generated;
  }

  /** Does what a behaviour says, and ends the call. */
  void perform(CalleeBehavior behavior) {
    for (int at = 0; at < behavior.writes().size(); at++) {
      CalleeBehavior.Write write = behavior.writes().get(at);
      RuntimeValue target = write.index() < 0 ? write.place() : startOf(valueAt(write.index()));
      machine.memory().replace(target, write.size(), initial.memory(behavior.key() + "*" + at));
    }
    behavior.kept().forEach(index -> kept.add(valueAt(index)));
    if (behavior.freed() >= 0) {
      machine.memory().free(valueAt(behavior.freed()));
    }
    for (int index = 0; index < count; index++) {
      if (parameter(index).byValue() != null && index != behavior.freed()) {
        machine.memory().free(values.get(index));
      }
    }
    end(behavior.ending(), behavior.key());
  }

  /** Returns poison if a target has fewer arguments, in which case the calls differ anyway. */
  private RuntimeValue valueAt(int index) {
    return index < values.size() ? values.get(index) : RuntimeValue.POISON;
  }

  private void end(CalleeBehavior.Ending ending, String key) {
    CallDescriptor call = callee.call;
    if (ending instanceof CalleeBehavior.Throws) {
      ValueLayout pointer = machine.linker().layout(PointerType.DEFAULT);
      Pointer object = (Pointer) initial.generate(pointer, ValueGuarantee.NON_NULL, key + "!");
      machine.raise(new Machine.Thrown(object, Pointer.NULL), call);
    } else if (ending instanceof CalleeBehavior.NeverReturns) {
      throw StopException.exited("it calls a function that does not %s", "return");
    } else if (ending instanceof CalleeBehavior.Returns returns) {
      machine.finishCall(call, returns.results());
    } else if (ending instanceof CalleeBehavior.ReturnsArgument argument) {
      machine.finishCall(call, List.of(valueAt(argument.index())));
    } else if (ending instanceof CalleeBehavior.Allocates fresh) {
      Pointer start =
          machine
              .memory()
              .allocate(MemoryObject.Kind.HEAP, fresh.size(), fresh.alignment(), false)
              .at(0);
      machine
          .memory()
          .replace(start, Math.min(fresh.size(), LOCAL_WRITE), initial.memory(key + "+"));
      machine.finishCall(call, List.of(start));
    }
  }
}
