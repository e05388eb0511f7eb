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
 * Indexes items by their underlying objects, and finds those that may alias given objects. It skips
 * the others, so n distinct arrays cost n queries rather than one for each pair.
 */
public final class OverlapIndex<T> {
  /**
   * An underlying object. Two values that name one object have an equal identity. The category, of
   * which there are few, alone decides whether it is distinct from a different object.
   */
  public record UnderlyingObject(Value value, Object identity, Object category) {}

  /** The items with an object of one category, and up to two different such objects. */
  private record Group<T>(List<UnderlyingObject> samples, List<T> items) {}

  private final BiPredicate<Value, Value> areDistinct;
  private final Map<Object, List<T>> byIdentity = new HashMap<>();
  private final Map<Object, Group<T>> byCategory = new LinkedHashMap<>();

  OverlapIndex(BiPredicate<Value, Value> areDistinct) {
    this.areDistinct = areDistinct;
  }

  public void add(List<UnderlyingObject> objects, T item) {
    for (UnderlyingObject object : objects) {
      byIdentity.computeIfAbsent(object.identity, key -> new ArrayList<>(1)).add(item);
      Group<T> group =
          byCategory.computeIfAbsent(
              object.category,
              key -> new Group<>(new ArrayList<>(List.of(object)), new ArrayList<>()));
      if (group.samples.size() == 1 && differ(group.samples.get(0), object)) {
        group.samples.add(object);
      }
      group.items.add(item);
    }
  }

  /** Tests each item that may alias one of the objects, maybe twice, until one is accepted. */
  public boolean anyOverlapping(List<UnderlyingObject> objects, Predicate<T> accepts) {
    for (UnderlyingObject object : objects) {
      if (byIdentity.getOrDefault(object.identity, List.of()).stream().anyMatch(accepts)) {
        return true;
      }
      for (Group<T> group : byCategory.values()) {
        if (mayHoldAnother(group, object) && group.items.stream().anyMatch(accepts)) {
          return true;
        }
      }
    }
    return false;
  }

  public void forEachOverlapping(List<UnderlyingObject> objects, Consumer<T> action) {
    anyOverlapping(
        objects,
        item -> {
          action.accept(item);
          return false;
        });
  }

  private boolean mayHoldAnother(Group<T> group, UnderlyingObject object) {
    return group.samples.stream()
        .anyMatch(
            sample -> differ(sample, object) && !areDistinct.test(sample.value, object.value));
  }

  private static boolean differ(UnderlyingObject one, UnderlyingObject other) {
    return !one.identity.equals(other.identity);
  }
}
