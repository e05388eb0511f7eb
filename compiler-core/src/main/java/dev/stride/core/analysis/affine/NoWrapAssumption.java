package dev.stride.core.analysis.affine;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The assumption that a polynomial lies in an interval, so that it equals a machine integer. */
public record NoWrapAssumption(Polynomial polynomial, Interval interval) {
  /** Returns the union of two sets, in their order. The result may be one of the arguments. */
  public static Set<NoWrapAssumption> union(
      Set<NoWrapAssumption> first, Set<NoWrapAssumption> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    Set<NoWrapAssumption> union = new LinkedHashSet<>(first);
    union.addAll(second);
    return union;
  }

  public static Set<NoWrapAssumption> map(
      Set<NoWrapAssumption> assumptions, UnaryOperator<Polynomial> change) {
    return assumptions.stream()
        .map(each -> new NoWrapAssumption(change.apply(each.polynomial), each.interval))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
