package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;
import java.util.function.Consumer;

/** A type that prints itself, from a dialect other than {@code builtin} and {@code llvm}. */
public interface DialectType extends Type {
  /** Prints the type, starting with its {@code !}. */
  void print(Consumer<String> text, Consumer<Type> type);

  /** Returns the type in which the interpreter represents values of this one. */
  Type representation();
}
