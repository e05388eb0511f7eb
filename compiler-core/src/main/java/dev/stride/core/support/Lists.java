package dev.stride.core.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Helpers for short lists in hot code, where a stream would cost more than the work. */
public final class Lists {
  private Lists() {}

  /** Returns a new mutable list with the function's result for each item. */
  public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> function) {
    List<R> results = new ArrayList<>(items.size());
    for (int index = 0; index < items.size(); index++) {
      results.add(function.apply(items.get(index)));
    }
    return results;
  }

  /** Returns a new mutable list with the function's result for each index below {@code size}. */
  public static <T> List<T> tabulate(int size, IntFunction<? extends T> function) {
    List<T> results = new ArrayList<>(size);
    for (int index = 0; index < size; index++) {
      results.add(function.apply(index));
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

  public static <T> boolean any(List<T> items, Predicate<? super T> test) {
    for (int index = 0; index < items.size(); index++) {
      if (test.test(items.get(index))) {
        return true;
      }
    }
    return false;
  }

  /** Returns a new mutable list of the items that pass a test. */
  public static <T> List<T> filter(List<T> items, Predicate<? super T> test) {
    List<T> kept = new ArrayList<>(items.size());
    for (int index = 0; index < items.size(); index++) {
      if (test.test(items.get(index))) {
        kept.add(items.get(index));
      }
    }
    return kept;
  }

  /** Returns a new mutable list with the function's results for each item, one after the other. */
  public static <T, R> List<R> flatMap(List<T> items, Function<? super T, List<R>> function) {
    List<R> results = new ArrayList<>(items.size());
    for (int index = 0; index < items.size(); index++) {
      results.addAll(function.apply(items.get(index)));
    }
    return results;
  }

  /** Returns a new mutable list with the items of both. */
  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }

  /** Acts as {@link List#copyOf}, but avoids its intermediate arrays for short lists. */
  public static <T> List<T> copyOf(List<T> items) {
    return switch (items.size()) {
      case 0 -> List.of();
      case 1 -> List.of(items.get(0));
      case 2 -> List.of(items.get(0), items.get(1));
      default -> List.copyOf(items);
    };
  }
}
