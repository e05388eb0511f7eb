package dev.stride.core.machine;

import java.util.List;

/** All that a run can reach outside its module. */
public interface Environment {
  /** What a global or a buffer holds when the run starts. */
  Contents open(MemoryObject object, Machine machine);

  /**
   * Calls a function that has no body. It must end in {@link Machine#finishCall} or pass control
   * on.
   */
  void call(MemoryObject function, Invocation call, List<Datum> arguments, Machine machine);

  /** Hears of a volatile access, with the value that was read or written. */
  default void accessedVolatile(
      Datum address, Form form, Datum value, boolean writes, Machine machine) {}
}
