package dev.stride.core.polyhedral.model;

import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** A variable of the polynomials that describe a region. Each stands for a whole number. */
public sealed interface Symbol {
  /** The iterations that a loop has finished. The region's outermost loop has depth 0. */
  record Counter(int depth) implements Symbol {}

  /** An integer, as signed, or an address, as unsigned, that does not change in the region. */
  record Parameter(Value value) implements Symbol {}

  /** Parameters that act as one, such as {@code n + 1} as a factor. */
  record Group(Polynomial content) implements Symbol {}

  /** The divisor is positive. */
  record Floor(Polynomial dividend, BigInteger divisor) implements Symbol {}

  /** The greatest or the least of at least two. */
  record Extreme(boolean greatest, List<Polynomial> operands) implements Symbol {}

  /** One of two. */
  record Choice(Constraint condition, Polynomial whenTrue, Polynomial whenFalse)
      implements Symbol {}

  default Polynomial alone() {
    return Polynomial.variable(this);
  }

  /** The polynomials that it is made of. */
  default List<Polynomial> parts() {
    if (this instanceof Group group) {
      return List.of(group.content);
    } else if (this instanceof Floor floor) {
      return List.of(floor.dividend);
    } else if (this instanceof Choice choice) {
      return Stream.concat(choice.condition.sides(), Stream.of(choice.whenTrue, choice.whenFalse))
          .toList();
    }
    return this instanceof Extreme extreme ? extreme.operands : List.of();
  }

  /** Whether it depends on a counter. */
  default boolean varies() {
    return this instanceof Counter || parts().stream().anyMatch(QuasiAffine::varies);
  }
}
