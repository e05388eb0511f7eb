package dev.stride.core.machine;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param op the last that ran
 * @param format with its arguments, says what happened
 */
public record RunOutcome(
    Kind kind,
    List<RuntimeValue> results,
    @Nullable Operation op,
    String format,
    List<Object> arguments) {
  /** The ways to end. */
  public enum Kind {
    RETURNED,
    /** An exception left the function. */
    THREW,
    EXITED,
    UNDEFINED,
    /** It reached something whose meaning we do not know. */
    UNSUPPORTED,
    /** It reached a limit of ours. */
    EXHAUSTED;

    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether the program got to an end of its own. */
  public boolean isComplete() {
    return kind.compareTo(Kind.EXITED) <= 0;
  }

  public String describe(Notation notation) {
    return notation.format(format, arguments.toArray());
  }
}
