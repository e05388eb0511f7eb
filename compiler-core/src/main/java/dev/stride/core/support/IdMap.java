package dev.stride.core.support;

import org.jspecify.annotations.Nullable;

/** A hash map from ints. Unlike a {@link DenseMap}, its size does not depend on the keys. */
public final class IdMap<T> {
  private static final int MIN_SLOTS = 16;

  private int[] ids;
  private @Nullable Object[] values;
  private int size;

  public IdMap(int expectedSize) {
    int slots = Math.max(MIN_SLOTS, 4 * Integer.highestOneBit(expectedSize));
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

  /** Returns the slot that has the id, or else the empty slot where it belongs. */
  private int slotOf(int id) {
    int mask = ids.length - 1;
    // Nearby ids are mostly used together, so runs of eight stay adjacent.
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
