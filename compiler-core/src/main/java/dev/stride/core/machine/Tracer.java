package dev.stride.core.machine;

import dev.stride.core.ir.Block;

/** Watches a run. {@link Machine#current} is the operation that acts. */
public interface Tracer {
  Tracer NONE = new Tracer() {};

  /** Bytes are about to be read or written. */
  default void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {}

  /** Control has entered a block, whose arguments and phis have their values in the frame. */
  default void entered(Block block, StackFrame frame) {}
}
