package dev.stride.core.validate;

import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import java.util.ArrayList;
import java.util.List;

/** Determines one input. The contents of memory follow from the seed and the profile. */
record TrialInput(long seed, InputProfile profile, List<Choice> arguments) {
  /** The choice of argument for one parameter. */
  sealed interface Choice {}

  /** A number or a null pointer. */
  record Fixed(RuntimeValue value) implements Choice {}

  /** A vector, aggregate or opaque value, which is generated from the seed. */
  record Generated() implements Choice {}

  /** A pointer or memref at a byte offset in the buffer of the parameter {@code owner}. */
  record IntoBuffer(int owner, long offset, List<Long> sizes) implements Choice {}

  record IntoGlobal(MemoryObject global) implements Choice {}

  TrialInput with(int index, Choice choice) {
    List<Choice> changed = new ArrayList<>(arguments);
    changed.set(index, choice);
    return new TrialInput(seed, profile, changed);
  }

  TrialInput with(InputProfile other) {
    return new TrialInput(seed, other, arguments);
  }
}
