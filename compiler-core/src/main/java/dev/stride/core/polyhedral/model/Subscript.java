package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** A run of consecutive indices in one dimension. Only a memset or memcpy has more than one. */
public record Subscript(Polynomial first, Polynomial count) {
  public Polynomial last() {
    return first.plus(count).plus(-1);
  }

  public boolean isSingle() {
    return count.equals(Polynomial.of(1));
  }

  public Subscript map(UnaryOperator<Polynomial> change) {
    return new Subscript(change.apply(first), change.apply(count));
  }

  /** Returns the condition under which two accesses to one array share an element. */
  public static Constraint overlap(List<Subscript> first, List<Subscript> second) {
    return Constraint.all(
        Lists.tabulate(first.size(), index -> first.get(index).meets(second.get(index))));
  }

  private Constraint meets(Subscript other) {
    return (isSingle() && other.isSingle())
        ? Constraint.test(first.minus(other.first), Constraint.Sign.ZERO)
        : Constraint.atLeast(last(), other.first).and(Constraint.atLeast(other.last(), first));
  }

  Subscript moved(Polynomial distance) {
    return new Subscript(first.plus(distance), count);
  }
}
