package dev.stride.core.machine;

import dev.stride.core.ir.Block;

/** Observes a run. During each callback, {@link Machine#currentOp} is the operation responsible. */
public interface Tracer {
  Tracer NONE = new Tracer() {};

  /** Is called before bytes are read or written. */
  default void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {}

  /** Is called on entry to a block, once its arguments and phis have their values. */
  default void entered(Block block, StackFrame frame) {}
}
