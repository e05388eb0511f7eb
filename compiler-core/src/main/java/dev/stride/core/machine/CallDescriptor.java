package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place that calls.
 *
 * @param unwind where an exception goes, or null to pass it on to the caller
 */
public record CallDescriptor(
    Operation op,
    List<ValueLayout> argumentForms,
    List<ValueLayout> resultForms,
    Registers results,
    @Nullable Step unwind) {
  /** For a call that promises not to throw. */
  public static final Step NO_UNWINDING =
      frame -> {
        throw StopException.undefined("an exception leaves a function that is 'nounwind'");
      };
}
