package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scoped hash table of operations, keyed by {@link OperationEquivalence}. */
final class AvailableOperations {
  /** An operation, with the memory generation in which it ran. */
  static final class Entry {
    final Operation op;
    final int generation;
    private final int hash;
    private final int rank;
    private @Nullable Entry older;

    private Entry(Operation op, int generation, int hash, int rank) {
      this.op = op;
      this.generation = generation;
      this.hash = hash;
      this.rank = rank;
    }
  }

  private final Budget budget;
  private final List<Entry> entries = new ArrayList<>();
  private @Nullable Entry[] buckets = new Entry[64];

  AvailableOperations(Budget budget) {
    this.budget = budget;
  }

  /** Returns the number of entries, which serves as a mark for a scope. */
  int size() {
    return entries.size();
  }

  /** Returns the newest equivalent operation added since a mark, or null. */
  @Nullable Entry find(Operation op, int hash, int mark) {
    for (Entry entry = buckets[hash & (buckets.length - 1)];
        entry != null && entry.rank >= mark;
        entry = entry.older) {
      budget.tick();
      if (entry.hash == hash && OperationEquivalence.isEquivalent(entry.op, op)) {
        return entry;
      }
    }
    return null;
  }

  void add(Operation op, int hash, int generation) {
    if (entries.size() == buckets.length) {
      buckets = new Entry[4 * buckets.length];
      entries.forEach(this::link);
    }
    Entry entry = new Entry(op, generation, hash, entries.size());
    entries.add(entry);
    link(entry);
  }

  private void link(Entry entry) {
    entry.older = buckets[entry.hash & (buckets.length - 1)];
    buckets[entry.hash & (buckets.length - 1)] = entry;
  }

  void popTo(int mark) {
    while (entries.size() > mark) {
      Entry entry = entries.remove(entries.size() - 1);
      buckets[entry.hash & (buckets.length - 1)] = entry.older;
    }
  }
}
