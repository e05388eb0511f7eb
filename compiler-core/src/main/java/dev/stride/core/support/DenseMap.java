package dev.stride.core.support;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A side table keyed by small non-negative numbers, such as ids. Clearing costs as much as was put
 * in, so one table can serve every function of a module in turn.
 */
public final class DenseMap<T> {
  private final int denseLimit;
  private @Nullable Object[] values = new Object[64];
  private final IntList usedKeys = new IntList();
  private Map<Integer, T> outliers = new HashMap<>();

  /** For keys that count things which exist. */
  public DenseMap() {
    this(Integer.MAX_VALUE);
  }

  /** For keys that the input chooses: those from {@code denseLimit} up take no array space. */
  public DenseMap(int denseLimit) {
    this.denseLimit = Math.max(denseLimit, values.length);
  }

  @SuppressWarnings("unchecked") // Only put() stores, and it takes a T.
  public @Nullable T get(int key) {
    if (key < values.length) {
      return (T) values[key];
    }
    return key < denseLimit ? null : outliers.get(key);
  }

  public void put(int key, T value) {
    if (key >= values.length) {
      if (key >= denseLimit) {
        outliers.put(key, value);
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
    if (!outliers.isEmpty()) {
      outliers = new HashMap<>();
    }
  }
}
