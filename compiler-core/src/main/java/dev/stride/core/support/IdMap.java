package dev.stride.core.support;

import org.jspecify.annotations.Nullable;

/**
 * A side table for some ids, such as those of one function, or for hashes. Unlike a {@link
 * DenseMap} it is as large as what it holds, however large the ids are.
 */
public final class IdMap<T> {
  private static final int LEAST_SLOTS = 16;

  private int[] ids;
  private @Nullable Object[] values;
  private int size;

  public IdMap(int expectedSize) {
    int slots = Math.max(LEAST_SLOTS, 4 * Integer.highestOneBit(expectedSize));
    ids = new int[slots];
    values = new Object[slots];
  }

  @SuppressWarnings("unchecked") // Only put() stores, and it takes a T.
  public @Nullable T get(int id) {
    return (T) values[slotOf(id)];
  }

  public void put(int id, T value) {
    int slot = slotOf(id);
    size += values[slot] == null ? 1 : 0;
    ids[slot] = id;
    values[slot] = value;
    if (2 * size > ids.length) {
      grow();
    }
  }

  /** Where an id is, or else would go. */
  private int slotOf(int id) {
    int mask = ids.length - 1;
    // Ids that lie close together are mostly used together, so eight of them stay neighbours.
    int slot = ((int) Bytes.mix(id >>> 3) + id) & mask;
    while (ids[slot] != id && values[slot] != null) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    int[] oldIds = ids;
    @Nullable Object[] oldValues = values;
    ids = new int[4 * oldIds.length];
    values = new Object[ids.length];
    for (int old = 0; old < oldIds.length; old++) {
      if (oldValues[old] != null) {
        int slot = slotOf(oldIds[old]);
        ids[slot] = oldIds[old];
        values[slot] = oldValues[old];
      }
    }
  }
}
