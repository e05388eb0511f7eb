package dev.stride.core.validate;

import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.machine.WideBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The source's calls of functions without side effects. An optimiser may move, merge or drop them,
 * so they are not matched in order: a call behaves as an earlier one does if it has the same
 * arguments, and the same contents in the memory that it can read.
 */
final class PureCalls {
  /** The number of calls with equal arguments whose memory is compared with that of a new one. */
  private static final int WINDOW = 8;

  private static final int BYTES_PER_CALL = 512;

  /** The numbers of calls so far that may have written other memory, and inaccessible memory. */
  record Epoch(int otherMemory, int inaccessibleMemory) {
    Epoch after(CalleeEffects effects) {
      return new Epoch(
          otherMemory + ((effects.otherMemory() & Effect.WRITE) != 0 ? 1 : 0),
          inaccessibleMemory + ((effects.inaccessibleMemory() & Effect.WRITE) != 0 ? 1 : 0));
    }

    /** Returns true if a callee with these effects cannot tell the two apart. */
    boolean looksLike(Epoch other, CalleeEffects effects) {
      return (!effects.readsOtherMemory() || otherMemory == other.otherMemory)
          && ((effects.inaccessibleMemory() & Effect.READ) == 0
              || inaccessibleMemory == other.inaccessibleMemory);
    }
  }

  private record Call(
      List<RuntimeValue> values,
      List<ValueLayout> layouts,
      MemorySnapshot memory,
      Epoch epoch,
      CalleeBehavior behavior) {}

  private final InitialState initial;

  /**
   * The calls by their callee and arguments, or by their callee alone if an argument is undefined.
   */
  private final Map<String, List<Call>> calls = new HashMap<>();

  private boolean isUncertain;
  private boolean endedRun;

  PureCalls(InitialState initial) {
    this.initial = initial;
  }

  /** Returns true if a call may have missed its counterpart, because there were too many. */
  boolean isUncertain() {
    return isUncertain;
  }

  /** Returns true if one of the calls threw or did not return. */
  boolean endedRun() {
    return endedRun;
  }

  static boolean areDefined(List<RuntimeValue> values) {
    return values.stream()
        .allMatch(
            each ->
                each instanceof AggregateValue all
                    ? areDefined(all.members())
                    : Numbers.isDefined(each));
  }

  static String keyOf(MockCall call) {
    StringBuilder key = new StringBuilder(call.callee.name);
    for (int index = 0; index < call.callee.call.argLayouts().size(); index++) {
      call.layouts
          .get(index)
          .map(call.values.get(index), (scalar, value) -> append(value, scalar, key));
    }
    return key.toString();
  }

  private static RuntimeValue append(RuntimeValue value, ValueLayout scalar, StringBuilder key) {
    key.append(',');
    if (value instanceof Pointer pointer) {
      key.append(StateRefinement.isAnonymous(pointer.object()) ? 0 : pointer.address());
    } else if ((value instanceof Bits || value instanceof WideBits)
        && !(scalar.type() instanceof FloatType type && Floats.isNaN(value, type))) {
      key.append(Numbers.signed(value).toString(Character.MAX_RADIX));
    }
    return value;
  }

  /** Returns the behaviour of a call of the source, which is invented unless it repeats one. */
  CalleeBehavior record(MockCall call, Epoch epoch, ResourceMeter meter) {
    String key = areDefined(call.values) ? keyOf(call) : call.callee.name + "?";
    List<Call> alike = calls.computeIfAbsent(key, name -> new ArrayList<>(1));
    MemorySnapshot memory = call.snapshot();
    for (Call earlier : alike.subList(Math.max(0, alike.size() - WINDOW), alike.size())) {
      if (earlier.behavior.effects().equals(call.effects)
          && isRefinedBy(earlier, call, memory, epoch)) {
        return earlier.behavior;
      }
    }
    meter.allocate(BYTES_PER_CALL);
    CalleeBehavior behavior = call.invent(key + "#" + alike.size());
    endedRun |= behavior.isAbrupt();
    alike.add(new Call(call.values, call.layouts, memory, epoch, behavior));
    return behavior;
  }

  /**
   * Returns the behaviour of the source's call that a later run's call stands for, or null.
   *
   * @param positions where that run last found a call of each key
   */
  @Nullable CalleeBehavior find(MockCall call, Epoch epoch, Map<String, Integer> positions) {
    if (calls.isEmpty()) {
      return null;
    }
    MemorySnapshot memory = null;
    for (String key : List.of(keyOf(call), call.callee.name + "?")) {
      List<Call> alike = calls.getOrDefault(key, List.of());
      int last = positions.getOrDefault(key, 0);
      for (int tried = 0; tried < Math.min(alike.size(), WINDOW); tried++) {
        int at = (last + tried) % alike.size();
        Call candidate = alike.get(at);
        if (memory == null && candidate.behavior.effects().readsMemory()) {
          memory = call.snapshot();
        }
        if (isRefinedBy(candidate, call, memory == null ? candidate.memory : memory, epoch)) {
          positions.put(key, at);
          return candidate.behavior;
        }
      }
      isUncertain |= alike.size() > WINDOW;
    }
    return null;
  }

  private boolean isRefinedBy(Call earlier, MockCall call, MemorySnapshot memory, Epoch epoch) {
    CalleeEffects effects = earlier.behavior.effects();
    // A callee that reads no other memory cannot reach the pointers that calls have kept.
    int count = effects.readsOtherMemory() ? earlier.values.size() : effects.captures().size();
    if (!earlier.epoch.looksLike(epoch, effects)
        || call.effects.captures().size() != effects.captures().size()
        || call.layouts.size() < count
        || !ValueLayout.areAlike(
            earlier.layouts.subList(0, count), call.layouts.subList(0, count))) {
      return false;
    }
    StateRefinement state =
        new StateRefinement(earlier.memory, memory, Tolerance.EXACT, 0, initial.pair.modules);
    return state.inValues(
                earlier.values, call.values, earlier.layouts.subList(0, count), index -> "")
            == null
        && state.inMemory(object -> true) == null;
  }
}
