package dev.stride.core.analysis.polyhedral;

import dev.stride.core.math.Polynomial;

/** Some neighbouring positions in one dimension of an array. Mostly there is one. */
public record Subscript(Polynomial first, Polynomial count) {
  public Polynomial last() {
    return first.plus(count).plus(-1);
  }

  public boolean isSingle() {
    return count.equals(Polynomial.of(1));
  }

  Subscript moved(Polynomial distance) {
    return new Subscript(first.plus(distance), count);
  }
}
