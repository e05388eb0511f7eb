package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place that calls.
 *
 * @param unwind where an exception goes, or null to pass it on to the caller
 */
public record Invocation(
    Operation op,
    List<Form> argumentForms,
    List<Form> resultForms,
    Registers results,
    @Nullable Action unwind) {
  /** For a call that promises not to throw. */
  public static final Action NO_UNWINDING =
      frame -> {
        throw Stop.undefined("an exception leaves a function that is 'nounwind'");
      };
}
