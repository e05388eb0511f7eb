package dev.stride.core.machine;

import java.util.List;

/** All that a run can reach outside its module. */
public interface Environment {
  /** What a global or a buffer holds when the run starts. */
  ObjectBytes open(MemoryObject object, Machine machine);

  /**
   * Calls a function that has no body. It must end in {@link Machine#finishCall} or pass control
   * on.
   */
  void call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine);

  /** Hears of a volatile access, with the value that was read or written. */
  default void accessedVolatile(
      RuntimeValue address,
      ValueLayout form,
      RuntimeValue value,
      boolean writes,
      Machine machine) {}
}
