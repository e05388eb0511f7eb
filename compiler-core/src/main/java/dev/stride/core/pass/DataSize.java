package dev.stride.core.pass;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that the maps, lists, strings and numbers of structured data take. */
final class DataSize {
  private static final int MAP = 144;
  private static final int ENTRY = 48;
  private static final int LIST = 48;
  private static final int STRING = 48;
  private static final int NUMBER = 16;

  private DataSize() {}

  /** Returns the size in bytes. The keys of maps are constants, and are not counted. */
  static long of(@Nullable Object data) {
    if (data instanceof Map<?, ?> map) {
      return MAP + (long) ENTRY * map.size() + ofAll(map.values());
    } else if (data instanceof Collection<?> items) {
      return LIST + (long) Integer.BYTES * items.size() + ofAll(items);
    }
    return data instanceof String text ? STRING + (long) text.length() : NUMBER;
  }

  private static long ofAll(Collection<?> items) {
    long size = 0;
    for (Object item : items) {
      size += of(item);
    }
    return size;
  }
}
