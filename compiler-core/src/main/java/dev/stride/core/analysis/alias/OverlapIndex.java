package dev.stride.core.analysis.alias;

import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds, among many things that point to memory, those whose objects may overlap some others. It
 * does not look at the rest, so n distinct arrays cost n queries and not one for each pair.
 */
public final class OverlapIndex<T> {
  /**
   * An object that a pointer may be based on.
   *
   * @param identity equal for two values that name one object
   * @param kind all that decides whether it is apart from a different object; there are few kinds
   */
  public record Origin(Value value, Object identity, Object kind) {}

  /** The items with an origin of one kind, and up to two different such origins. */
  private record Group<T>(List<Origin> samples, List<T> items) {}

  private final BiPredicate<Value, Value> areApart;
  private final Map<Object, List<T>> byIdentity = new HashMap<>();
  private final Map<Object, Group<T>> byKind = new LinkedHashMap<>();

  /** {@code areApart} is asked about the values of two different origins. */
  public OverlapIndex(BiPredicate<Value, Value> areApart) {
    this.areApart = areApart;
  }

  public void add(List<Origin> origins, T item) {
    for (Origin origin : origins) {
      byIdentity.computeIfAbsent(origin.identity, key -> new ArrayList<>(1)).add(item);
      Group<T> group =
          byKind.computeIfAbsent(
              origin.kind, key -> new Group<>(new ArrayList<>(List.of(origin)), new ArrayList<>()));
      if (group.samples.size() == 1 && differ(group.samples.get(0), origin)) {
        group.samples.add(origin);
      }
      group.items.add(item);
    }
  }

  /** Offers each item that may overlap one of the origins, maybe twice, until one is accepted. */
  public boolean anyOverlapping(List<Origin> origins, Predicate<T> accepts) {
    for (Origin origin : origins) {
      if (byIdentity.getOrDefault(origin.identity, List.of()).stream().anyMatch(accepts)) {
        return true;
      }
      for (Group<T> group : byKind.values()) {
        if (mayHoldAnother(group, origin) && group.items.stream().anyMatch(accepts)) {
          return true;
        }
      }
    }
    return false;
  }

  public void forEachOverlapping(List<Origin> origins, Consumer<T> action) {
    anyOverlapping(
        origins,
        item -> {
          action.accept(item);
          return false;
        });
  }

  private boolean mayHoldAnother(Group<T> group, Origin origin) {
    return group.samples.stream()
        .anyMatch(sample -> differ(sample, origin) && !areApart.test(sample.value, origin.value));
  }

  private static boolean differ(Origin one, Origin other) {
    return !one.identity.equals(other.identity);
  }
}
