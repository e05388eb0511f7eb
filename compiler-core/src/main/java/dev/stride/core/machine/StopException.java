package dev.stride.core.machine;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends a run early. Its message is formatted later by {@link Notation#format}. */
public final class StopException extends RuntimeException {
  private final RunOutcome.Kind kind;
  private final String format;
  private final List<Object> arguments;

  private StopException(RunOutcome.Kind kind, String format, Object... arguments) {
    super(format, null, false, false);
    this.kind = kind;
    this.format = format;
    this.arguments = List.of(arguments);
  }

  public static StopException undefined(String format, Object... arguments) {
    return new StopException(RunOutcome.Kind.UNDEFINED, format, arguments);
  }

  public static StopException unsupported(String format, Object... arguments) {
    return new StopException(RunOutcome.Kind.UNSUPPORTED, format, arguments);
  }

  public static StopException exhausted(String format, Object... arguments) {
    return new StopException(RunOutcome.Kind.EXHAUSTED, format, arguments);
  }

  /** Returns the exception for a program that ends itself, as by {@code exit} or an assertion. */
  public static StopException exited(String format, Object... arguments) {
    return new StopException(RunOutcome.Kind.EXITED, format, arguments);
  }

  public RunOutcome.Kind kind() {
    return kind;
  }

  public RunOutcome at(@Nullable Operation op) {
    return new RunOutcome(kind, List.of(), op, format, arguments);
  }
}
