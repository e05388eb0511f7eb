package dev.stride.core.validate;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.ir.Effect;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Lists;
import dev.stride.core.validate.attribute.AttributeMonitor;
import dev.stride.core.validate.attribute.CaptureComponents;
import dev.stride.core.validate.attribute.Promises;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a function without a body may do in one call, given its own attributes and those of the
 * calls around it. Effects on memory are {@link Effect} bits.
 *
 * @param through the effects through each pointer: the arguments, then those that calls have kept
 * @param captures the {@link CaptureComponents} of each argument
 * @param hasSideEffects whether the call does more than compute from its arguments and from memory
 */
record CalleeEffects(
    List<Integer> through,
    List<Integer> captures,
    int otherMemory,
    int inaccessibleMemory,
    boolean hasSideEffects,
    boolean mayFree,
    boolean maySynchronize) {

  static CalleeEffects of(
      ExternalCallee callee,
      List<RuntimeValue> pointers,
      AttributeMonitor monitor,
      Machine machine) {
    Promises promises = callee.promises;
    int count = promises.parameters().size();
    int any = callee.isPureOperation() ? Effect.NONE : Promises.READ_WRITE;
    int other = any & promises.onOtherMemory() & monitor.allowedOnOtherMemory();
    int hidden = any & promises.onInaccessibleMemory() & monitor.allowedOnInaccessibleMemory();
    boolean keepsState = ((other | hidden) & Effect.WRITE) != 0;
    List<Integer> through =
        Lists.tabulate(
            pointers.size(),
            at ->
                (at < count ? any & effectsOn(promises.parameters().get(at)) : other)
                    & possibleThrough(pointers.get(at), monitor, machine));
    List<Integer> captures =
        Lists.tabulate(
            count,
            at ->
                keepsState
                        && pointers.get(at) instanceof Pointer pointer
                        && pointer.object() != null
                    ? capturesOf(promises.parameters().get(at)) & monitor.allowedCaptures(pointer)
                    : CaptureComponents.NONE);
    Predicate<AttributeKind> lacks = kind -> !promises.has(kind) && !monitor.isPromised(kind);
    return new CalleeEffects(
        through,
        captures,
        other,
        hidden,
        keepsState
            || promises.has(AttributeKind.NORETURN)
            || promises.result().has(AttributeKind.NOALIAS),
        keepsState && lacks.test(AttributeKind.NOFREE),
        keepsState && lacks.test(AttributeKind.NOSYNC));
  }

  private static int effectsOn(Promises.Parameter parameter) {
    if (parameter.byValue() != null) {
      return Effect.READ;
    }
    boolean isOutput = parameter.has(AttributeKind.SRET) || !parameter.initializes().isEmpty();
    return parameter.effects() & (isOutput ? Effect.WRITE : Promises.READ_WRITE);
  }

  private static int capturesOf(Promises.Parameter parameter) {
    return parameter.byValue() != null ? CaptureComponents.NONE : parameter.captures();
  }

  private static int possibleThrough(
      RuntimeValue value, AttributeMonitor monitor, Machine machine) {
    if (!(MockCall.startOf(value) instanceof Pointer pointer)
        || pointer.object() == null
        || pointer.object().kind() == MemoryObject.Kind.CODE
        || machine.memory().contents(pointer.object()).state() != ObjectBytes.State.LIVE) {
      return Effect.NONE;
    }
    return pointer.object().kind() == MemoryObject.Kind.CONSTANT
        ? Effect.READ
        : monitor.allowedThrough(pointer);
  }

  boolean reads(int pointer) {
    return (through.get(pointer) & Effect.READ) != 0;
  }

  boolean writes(int pointer) {
    return (through.get(pointer) & Effect.WRITE) != 0;
  }

  boolean readsOtherMemory() {
    return (otherMemory & Effect.READ) != 0;
  }

  boolean readsMemory() {
    return readsOtherMemory() || IntStream.range(0, through.size()).anyMatch(this::reads);
  }

  /** Describes something that the callee may do here, but not in {@code after}, or returns null. */
  @Nullable String lostIn(CalleeEffects after) {
    for (int at = 0; at < Math.min(through.size(), after.through.size()); at++) {
      String pointer = at < captures.size() ? "argument " + (at + 1) : "a pointer that it has kept";
      String lost = lost(through.get(at), after.through.get(at), "through " + pointer);
      if (lost != null) {
        return lost;
      } else if (at < Math.min(captures.size(), after.captures.size())
          && (captures.get(at) & ~after.captures.get(at)) != 0) {
        return "capture " + pointer;
      }
    }
    return Stream.of(
            lost(otherMemory, after.otherMemory, "memory other than its arguments'"),
            lost(inaccessibleMemory, after.inaccessibleMemory, "inaccessible memory"),
            mayFree && !after.mayFree ? "free memory" : null,
            maySynchronize && !after.maySynchronize ? "synchronise with other threads" : null)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable String lost(int before, int after, String place) {
    int lost = before & ~after;
    return lost == 0 ? null : ((lost & Effect.WRITE) != 0 ? "write " : "read ") + place;
  }
}
