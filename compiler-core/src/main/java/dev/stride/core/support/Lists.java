package dev.stride.core.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** For short lists in hot code, where a stream or a copy would cost more than the work. */
public final class Lists {
  private Lists() {}

  /** What a function makes of each item, in order. */
  public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> function) {
    List<R> results = new ArrayList<>(items.size());
    for (int index = 0; index < items.size(); index++) {
      results.add(function.apply(items.get(index)));
    }
    return results;
  }

  public static <T> boolean all(List<T> items, Predicate<? super T> test) {
    for (int index = 0; index < items.size(); index++) {
      if (!test.test(items.get(index))) {
        return false;
      }
    }
    return true;
  }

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
