package dev.stride.core.analysis.scop;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** An assumption that makes a machine integer equal to its polynomial. */
public record Within(Polynomial number, Interval interval) {
  static Set<Within> both(Set<Within> first, Set<Within> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    Set<Within> both = new LinkedHashSet<>(first);
    both.addAll(second);
    return both;
  }

  static Set<Within> map(Set<Within> assumptions, UnaryOperator<Polynomial> change) {
    return assumptions.stream()
        .map(each -> new Within(change.apply(each.number), each.interval))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
