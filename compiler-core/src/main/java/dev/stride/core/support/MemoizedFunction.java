package dev.stride.core.support;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Memoizes a function whose value at a key depends on its values at other keys. It uses an explicit
 * stack, so chains of dependences may have any length. They must not form a cycle.
 */
public final class MemoizedFunction<K, V> {
  private final Budget budget;
  private final Function<K, List<K>> inputs;
  private final Function<K, V> rule;
  private final Map<K, V> cache = new HashMap<>();

  /** Creates a function whose {@code rule} may call {@link #of} on the inputs of its key. */
  public MemoizedFunction(Budget budget, Function<K, List<K>> inputs, Function<K, V> rule) {
    this.budget = budget;
    this.inputs = inputs;
    this.rule = rule;
  }

  public V of(K root) {
    V value = cache.get(root);
    if (value != null) {
      return value;
    }
    Deque<K> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      budget.tick();
      K key = pending.element();
      if (cache.containsKey(key)) {
        pending.pop();
      } else if (!pushUnknown(inputs.apply(key), pending)) {
        cache.put(pending.pop(), rule.apply(key));
      }
    }
    return requireNonNull(cache.get(root));
  }

  /** Pushes the uncomputed keys, the first on top, and returns true if there were any. */
  private boolean pushUnknown(List<K> keys, Deque<K> pending) {
    int before = pending.size();
    for (int index = keys.size() - 1; index >= 0; index--) {
      if (!cache.containsKey(keys.get(index))) {
        pending.push(keys.get(index));
      }
    }
    return pending.size() > before;
  }
}
