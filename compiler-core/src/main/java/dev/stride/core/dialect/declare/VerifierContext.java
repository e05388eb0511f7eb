package dev.stride.core.dialect.declare;

import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Holds the caches that the late verifiers of one module share. */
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

  /** Returns a dialect's cache object of this class, creating it on first use. */
  public <T> T memo(Class<T> type, Supplier<T> create) {
    return type.cast(memos.computeIfAbsent(type, key -> create.get()));
  }
}
