package dev.stride.core.support;

import java.util.List;

/** Helps readers turn the lists that they fill into those that the IR keeps. */
public final class Lists {
  private Lists() {}

  /** As {@link List#copyOf}, but without its two intermediate arrays for the usual short list. */
  public static <T> List<T> frozen(List<T> items) {
    return switch (items.size()) {
      case 0 -> List.of();
      case 1 -> List.of(items.get(0));
      case 2 -> List.of(items.get(0), items.get(1));
      default -> List.copyOf(items);
    };
  }
}
