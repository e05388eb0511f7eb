package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call site, with the layouts of its values and the registers for its results.
 *
 * @param unwind the step that handles an exception, or null to propagate it to the caller
 */
public record CallDescriptor(
    Operation op,
    List<ValueLayout> argLayouts,
    List<ValueLayout> resultLayouts,
    Registers results,
    @Nullable Step unwind) {
  /** The unwind step of a {@code nounwind} call. */
  public static final Step NO_UNWINDING =
      frame -> {
        throw StopException.undefined("an exception leaves a function that is 'nounwind'");
      };
}
