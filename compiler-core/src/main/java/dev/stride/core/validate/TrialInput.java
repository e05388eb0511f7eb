package dev.stride.core.validate;

import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import java.util.ArrayList;
import java.util.List;

/** All that decides one input. What memory holds follows from the seed and the mix. */
record TrialInput(long seed, InputProfile mix, List<Choice> arguments) {
  /** What one parameter is given. */
  sealed interface Choice {}

  /** A number, or a null pointer. */
  record Plain(RuntimeValue value) implements Choice {}

  /** A vector, an aggregate or an opaque value, drawn as memory is. */
  record Drawn() implements Choice {}

  /**
   * A pointer or a memref into the buffer of the parameter with this index; the offset is in bytes.
   */
  record IntoBuffer(int owner, long offset, List<Long> sizes) implements Choice {}

  record IntoGlobal(MemoryObject global) implements Choice {}

  TrialInput with(int index, Choice choice) {
    List<Choice> changed = new ArrayList<>(arguments);
    changed.set(index, choice);
    return new TrialInput(seed, mix, changed);
  }

  TrialInput with(InputProfile other) {
    return new TrialInput(seed, other, arguments);
  }
}
