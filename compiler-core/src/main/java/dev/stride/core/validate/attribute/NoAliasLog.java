package dev.stride.core.validate.attribute;

import dev.stride.core.machine.ResourceMeter;
import java.util.HashMap;
import java.util.Map;

/** The accesses to the object of a {@code noalias} argument during one call. */
final class NoAliasLog {
  private static final int BYTES_PER_ENTRY = 96;

  /**
   * For each 64 bytes, masks of those accessed and of those written: by others, then through it.
   */
  private final Map<Long, long[]> masks = new HashMap<>();

  private final ResourceMeter meter;

  NoAliasLog(ResourceMeter meter) {
    this.meter = meter;
  }

  /** Adds an access, and returns true if a byte is now written and accessed in both ways. */
  boolean conflicts(long offset, long size, boolean isBasedOnArgument, boolean writes) {
    int own = isBasedOnArgument ? 2 : 0;
    int other = 2 - own;
    boolean conflicts = false;
    for (long at = offset; at < offset + size; at = (at | (Long.SIZE - 1)) + 1) {
      long count = Math.min(offset + size - at, Long.SIZE - at % Long.SIZE);
      long bytes = -1L >>> (Long.SIZE - count) << (at % Long.SIZE);
      long[] entry = masks.computeIfAbsent(at / Long.SIZE, key -> newEntry());
      conflicts |= (bytes & entry[writes ? other : other + 1]) != 0;
      entry[own] |= bytes;
      entry[own + 1] |= writes ? bytes : 0;
    }
    return conflicts;
  }

  private long[] newEntry() {
    meter.allocate(BYTES_PER_ENTRY);
    return new long[4];
  }

  void close() {
    meter.release((long) BYTES_PER_ENTRY * masks.size());
    masks.clear();
  }
}
