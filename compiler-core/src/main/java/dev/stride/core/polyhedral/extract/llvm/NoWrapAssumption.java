package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** An assumption that makes a machine integer equal to its polynomial. */
public record NoWrapAssumption(Polynomial number, Interval interval) {
  static Set<NoWrapAssumption> both(Set<NoWrapAssumption> first, Set<NoWrapAssumption> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    Set<NoWrapAssumption> both = new LinkedHashSet<>(first);
    both.addAll(second);
    return both;
  }

  static Set<NoWrapAssumption> map(
      Set<NoWrapAssumption> assumptions, UnaryOperator<Polynomial> change) {
    return assumptions.stream()
        .map(each -> new NoWrapAssumption(change.apply(each.number), each.interval))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
