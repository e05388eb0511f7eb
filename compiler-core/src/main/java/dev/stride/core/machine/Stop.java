package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends a run early. The message is formatted by {@link Notation#format}. */
public final class Stop extends RuntimeException {
  private final Ending.Kind kind;
  private final String format;
  private final List<Object> arguments;

  private Stop(Ending.Kind kind, String format, Object... arguments) {
    super(format, null, false, false);
    this.kind = kind;
    this.format = format;
    this.arguments = List.of(arguments);
  }

  public static Stop undefined(String format, Object... arguments) {
    return new Stop(Ending.Kind.UNDEFINED, format, arguments);
  }

  public static Stop unsupported(String format, Object... arguments) {
    return new Stop(Ending.Kind.UNSUPPORTED, format, arguments);
  }

  public static Stop exhausted(String format, Object... arguments) {
    return new Stop(Ending.Kind.EXHAUSTED, format, arguments);
  }

  /** The program ends itself, as by {@code exit} or a failed assertion. */
  public static Stop exited(String format, Object... arguments) {
    return new Stop(Ending.Kind.EXITED, format, arguments);
  }

  public Ending.Kind kind() {
    return kind;
  }

  public Ending at(@Nullable Operation op) {
    return new Ending(kind, List.of(), op, format, arguments);
  }
}
