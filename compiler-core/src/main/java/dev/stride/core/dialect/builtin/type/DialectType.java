package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;
import java.util.function.Consumer;

/** A type of a dialect other than the builtin one and {@code llvm}, that prints itself. */
public interface DialectType extends Type {
  /** Writes it from the {@code !} on. */
  void print(Consumer<String> text, Consumer<Type> type);

  /** The type whose values stand for its own when a function runs. */
  Type representation();
}
