package dev.stride.core.support;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array-backed map from small non-negative integers, like {@code llvm::IndexedMap}. The cost of
 * clearing depends only on the entries put, so one map can serve every function in turn.
 */
public final class DenseMap<T> {
  private final int denseLimit;
  private @Nullable Object[] values = new Object[64];
  private final IntList usedKeys = new IntList();
  private Map<Integer, T> sparse = new HashMap<>();

  /** Creates a map for dense keys such as ids. */
  public DenseMap() {
    this(Integer.MAX_VALUE);
  }

  /** Creates a map for keys from the input. Keys from {@code denseLimit} up are hashed. */
  public DenseMap(int denseLimit) {
    this.denseLimit = Math.max(denseLimit, values.length);
  }

  @SuppressWarnings("unchecked") // Only put() stores, and it takes a T.
  public @Nullable T get(int key) {
    if (key < values.length) {
      return (T) values[key];
    }
    return key < denseLimit ? null : sparse.get(key);
  }

  public void put(int key, T value) {
    if (key >= values.length) {
      if (key >= denseLimit) {
        sparse.put(key, value);
        return;
      }
      values = Arrays.copyOf(values, (int) Math.min(denseLimit, 2L * key));
    }
    values[key] = value;
    usedKeys.add(key);
  }

  public void clear() {
    while (!usedKeys.isEmpty()) {
      values[usedKeys.removeLast()] = null;
    }
    if (!sparse.isEmpty()) {
      sparse = new HashMap<>();
    }
  }
}
