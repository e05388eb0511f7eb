package dev.stride.core.machine;

import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything outside its module that a run can reach. */
public interface Environment {
  /** Returns the contents of a global or a buffer at the start of the run. */
  ObjectBytes initialContents(MemoryObject object, Machine machine);

  /** Calls a function without a body. It must {@link Machine#finishCall}, unwind or stop. */
  void call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine);

  /** Returns where the variadic arguments of the outermost function lie, or a null pointer. */
  default Pointer variadicArguments() {
    return Pointer.NULL;
  }

  /** Returns the rounding mode of floats that is in force when the run starts. */
  default RoundingMode initialRoundingMode() {
    return RoundingMode.HALF_EVEN;
  }

  /** Returns true if a call of a function with a body is to be passed to {@link #call} instead. */
  default boolean interposes(MemoryObject function) {
    return false;
  }

  /** Returns the object at address 0, for code that may access it, or null for a blank one. */
  default @Nullable MemoryObject objectAtNull() {
    return null;
  }

  /** Returns false if an object need not have an alignment that its address happens to have. */
  default boolean isAligned(MemoryObject object, long alignment) {
    return true;
  }

  /** Observes a volatile access, with the value that was read or written. */
  default void accessedVolatile(
      RuntimeValue address,
      ValueLayout layout,
      RuntimeValue value,
      boolean writes,
      Machine machine) {}
}
