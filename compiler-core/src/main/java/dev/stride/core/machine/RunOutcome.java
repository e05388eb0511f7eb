package dev.stride.core.machine;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Describes how a run ended.
 *
 * @param op the last operation that ran
 * @param format the message, as a format for {@link Notation#format} with its {@code arguments}
 */
public record RunOutcome(
    Kind kind,
    List<RuntimeValue> results,
    @Nullable Operation op,
    String format,
    List<Object> arguments) {
  /** The reason why a run ended. */
  public enum Kind {
    RETURNED,
    /** An exception left the function. */
    THREW,
    EXITED,
    UNDEFINED,
    /** The run reached something that the interpreter cannot execute. */
    UNSUPPORTED,
    /** The run reached a limit on steps, memory or call depth. */
    EXHAUSTED;

    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Returns true if the program ended normally: it returned, threw or exited. */
  public boolean isComplete() {
    return kind.compareTo(Kind.EXITED) <= 0;
  }

  public String describe(Notation notation) {
    return notation.format(format, arguments.toArray());
  }
}
