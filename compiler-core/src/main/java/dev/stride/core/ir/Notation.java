package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.TextBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Prints pieces of IR in the syntax of the input language, for diagnostics and analyses. */
public interface Notation {
  /** An argument of {@link #format} that is costly to print, and so is printed on demand. */
  record Deferred(Supplier<String> text) {}

  /** An argument of {@link #format} that is a part of the message, with arguments of its own. */
  record Phrase(String format, List<Object> arguments) {
    public static final Phrase EMPTY = of("");

    public static Phrase of(String format, Object... arguments) {
      return new Phrase(format, List.of(arguments));
    }
  }

  String describe(Type type);

  /** Returns the value as it is printed as an operand, without its type. */
  String describe(Value value);

  /** Appends what {@link #describe(Value)} returns, for use in long listings. */
  void write(Value value, TextBuffer out);

  /** Appends an operation of a function, indented, without its regions or a line break. */
  void write(Operation op, TextBuffer out);

  /** Appends the definition of a value in the same way. */
  default void writeDefinition(LocalValue value, TextBuffer out) {
    write(requireNonNull(value.definingOp()), out);
  }

  /** Returns the value's name in the input, where it may have had another number. */
  String describeAsPosted(Value value);

  /** Returns a notation that keeps the input's names where printing would replace them. */
  default Notation withPostedNames() {
    return this;
  }

  String describe(Block block);

  /** Returns the block's name in the input. */
  default String describeAsPosted(Block block) {
    return describe(block);
  }

  /** Returns the words for a value in a message, which are its quoted name if it was posted. */
  default String mention(Value value) {
    return quoted(describeAsPosted(value));
  }

  /** Returns the words for a block in a message, which are its quoted name if it was posted. */
  default String mention(Block block) {
    return quoted(describeAsPosted(block));
  }

  static String quoted(String name) {
    return "'" + Spelling.abbreviate(name) + "'";
  }

  /** Returns the name of the operation, such as {@code load}. */
  String describe(Operation op);

  /** Returns the function's name without {@code @}, or its number if it is unnamed. */
  String functionName(Operation function);

  /** Returns the source location in the operation's debug information, or null. */
  @Nullable SourceLocation sourceOf(Operation op);

  /** Replaces each {@code %s} with an argument. Types, values, blocks and ops are quoted. */
  default String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, Arrays.stream(arguments).map(this::quote).toArray());
  }

  private String quote(Object argument) {
    if (argument instanceof Type type) {
      return quoted(describe(type));
    } else if (argument instanceof Value value) {
      return mention(value);
    } else if (argument instanceof Block block) {
      return mention(block);
    } else if (argument instanceof Operation op) {
      return quoted(describe(op));
    } else if (argument instanceof Phrase phrase) {
      return format(phrase.format(), phrase.arguments().toArray());
    }
    return Spelling.abbreviate(
        argument instanceof Deferred deferred ? deferred.text().get() : argument.toString());
  }
}
