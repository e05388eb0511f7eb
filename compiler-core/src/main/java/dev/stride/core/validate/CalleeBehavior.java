package dev.stride.core.validate;

import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/**
 * What a function without a body did in one call of the source, which the other runs replay. An
 * index stands for an argument, or after those for a pointer that an earlier call has kept.
 *
 * @param key a name for the values that the call writes
 * @param kept the arguments that later calls may access
 * @param freed the argument that is freed, or -1
 */
record CalleeBehavior(
    String callee,
    String key,
    CalleeEffects effects,
    List<Write> writes,
    List<Integer> kept,
    int freed,
    Ending ending,
    List<ValueLayout> resultLayouts) {
  boolean isAbrupt() {
    return ending instanceof Throws || ending instanceof NeverReturns;
  }

  /** Returns true if a call expects no result, or results of the same types. */
  boolean fits(CallDescriptor call) {
    return isAbrupt()
        || call.resultLayouts().isEmpty()
        || ValueLayout.areAlike(resultLayouts, call.resultLayouts());
  }

  /** A write to where a pointer points, or to {@code place} if the index is -1. */
  record Write(int index, Pointer place, long size) {}

  /** The way in which the call ends. */
  sealed interface Ending {}

  record Returns(List<RuntimeValue> results) implements Ending {}

  record ReturnsArgument(int index) implements Ending {}

  /** The result is a new heap object, as {@code noalias} promises. */
  record Allocates(long size, long alignment) implements Ending {}

  record Throws() implements Ending {}

  record NeverReturns() implements Ending {}
}
