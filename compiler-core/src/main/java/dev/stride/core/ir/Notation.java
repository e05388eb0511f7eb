package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.TextBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes pieces of IR as the user's language does, for messages and printed analyses. */
public interface Notation {
  /** An argument of {@link #format} that takes work to write, and may be long. */
  record Deferred(Supplier<String> text) {}

  String describe(Type type);

  /** As an operand is written, without its type. */
  String describe(Value value);

  /** As {@link #describe(Value)}, for long listings. */
  void write(Value value, TextBuffer out);

  /** Writes an operation of a function, indented, without its regions and with no line end. */
  void write(Operation op, TextBuffer out);

  /** Likewise for what defines a value. */
  default void writeDefinition(LocalValue value, TextBuffer out) {
    write(requireNonNull(value.definingOp()), out);
  }

  /** As the user knows it from the posted text, where it may have had another number. */
  String describeAsPosted(Value value);

  String describe(Block block);

  /** As the user knows it from the posted text. */
  default String describeAsPosted(Block block) {
    return describe(block);
  }

  /** What the operation is called, such as {@code load}. */
  String describe(Operation op);

  /** The function's name with no sigil, or its number if it has none. */
  String functionName(Operation function);

  /** Where the operation came from, if debug information says. */
  @Nullable SourceLocation sourceOf(Operation op);

  /** Fills each {@code %s} with an argument, quoting the pieces of IR among them. */
  default String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, Arrays.stream(arguments).map(this::quote).toArray());
  }

  private String quote(Object argument) {
    String description;
    if (argument instanceof Type type) {
      description = describe(type);
    } else if (argument instanceof Value value) {
      description = describeAsPosted(value);
    } else if (argument instanceof Block block) {
      description = describeAsPosted(block);
    } else if (argument instanceof Operation op) {
      description = describe(op);
    } else if (argument instanceof Deferred deferred) {
      return Spelling.abbreviate(deferred.text().get());
    } else {
      return Spelling.abbreviate(argument.toString());
    }
    return "'" + Spelling.abbreviate(description) + "'";
  }
}
