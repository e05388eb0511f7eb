package dev.stride.core.dialect.declare;

import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What the checks of one verification share, so that each look-up is made once. */
public final class Surroundings {
  private final Budget budget;
  private final Symbols symbols = new Symbols();
  private final Map<Class<?>, Object> memos = new HashMap<>();

  public Surroundings(Budget budget) {
    this.budget = budget;
  }

  public Budget budget() {
    return budget;
  }

  public Symbols symbols() {
    return symbols;
  }

  /** The one object of a class in which a dialect remembers what it has worked out. */
  public <T> T memo(Class<T> type, Supplier<T> create) {
    return type.cast(memos.computeIfAbsent(type, key -> create.get()));
  }
}
