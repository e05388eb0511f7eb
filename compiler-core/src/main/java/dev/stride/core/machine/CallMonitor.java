package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import java.util.List;

/**
 * Follows the calls of a run, and what is done during them, to check what their attributes promise.
 * A call has the depth of the callee's frame, even if the callee has no body.
 */
public interface CallMonitor {
  CallMonitor NONE = new CallMonitor() {};

  /** Is called at a call site. Returns the arguments, in which pointers may have a new origin. */
  default List<RuntimeValue> calling(
      CallDescriptor call, MemoryObject callee, List<RuntimeValue> arguments, int depth) {
    return arguments;
  }

  /** Is called before the body of a function runs. Returns the arguments likewise. */
  default List<RuntimeValue> entering(Operation function, List<RuntimeValue> arguments, int depth) {
    return arguments;
  }

  /** Is called when the call at this depth has returned. It may be called again for one call. */
  default void returned(List<RuntimeValue> results, int depth) {}

  /** Is called when an exception or {@code longjmp} has left all calls from this depth on. */
  default void unwound(int depth) {}

  /** Is called before bytes are read or written through a pointer. */
  default void accessing(Pointer pointer, Memory.Site site, long size, boolean writes) {}

  /** Is called when a pointer has been stored. */
  default void stored(Pointer value, Memory.Site site) {}

  default void freeing(Pointer pointer) {}

  /** Is called for a pointer that is promised to be dereferenceable for as long as it is in use. */
  default void pinned(Pointer pointer) {}
}
