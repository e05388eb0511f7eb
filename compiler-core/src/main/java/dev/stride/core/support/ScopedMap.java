package dev.stride.core.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that can be rolled back to an earlier mark, like {@code llvm::ScopedHashTable}. */
public final class ScopedMap<K, V> {
  private record Change<K, V>(K key, @Nullable V old) {}

  private final Map<K, V> entries = new HashMap<>();
  private final List<Change<K, V>> changes = new ArrayList<>();

  public @Nullable V get(K key) {
    return entries.get(key);
  }

  public void put(K key, V value) {
    changes.add(new Change<>(key, entries.put(key, value)));
  }

  public int mark() {
    return changes.size();
  }

  public void rollback(int mark) {
    while (changes.size() > mark) {
      Change<K, V> change = changes.remove(changes.size() - 1);
      if (change.old == null) {
        entries.remove(change.key);
      } else {
        entries.put(change.key, change.old);
      }
    }
  }
}
