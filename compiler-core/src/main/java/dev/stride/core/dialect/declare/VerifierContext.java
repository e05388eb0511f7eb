package dev.stride.core.dialect.declare;

import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What the checks of one verification share, so that each look-up is made once. */
public final class VerifierContext {
  private final Budget budget;
  private final SymbolTableCollection symbols = new SymbolTableCollection();
  private final Map<Class<?>, Object> memos = new HashMap<>();

  public VerifierContext(Budget budget) {
    this.budget = budget;
  }

  public Budget budget() {
    return budget;
  }

  public SymbolTableCollection symbols() {
    return symbols;
  }

  /** The one object of a class in which a dialect remembers what it has worked out. */
  public <T> T memo(Class<T> type, Supplier<T> create) {
    return type.cast(memos.computeIfAbsent(type, key -> create.get()));
  }
}
