package dev.stride.core.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives items dense numbers in the order in which they are first seen, and maps them back. */
public final class Numbering<T> {
  private final Map<T, Integer> numbers = new HashMap<>();
  private final List<T> items = new ArrayList<>();

  public int numberOf(T item) {
    Integer known = numbers.putIfAbsent(item, items.size());
    if (known == null) {
      items.add(item);
    }
    return known == null ? items.size() - 1 : known;
  }

  /** Returns the items that have a number, each at that index. */
  public List<T> items() {
    return items;
  }
}
