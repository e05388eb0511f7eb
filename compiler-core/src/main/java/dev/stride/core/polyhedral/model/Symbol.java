package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import java.util.List;
import java.util.stream.Stream;

/**
 * An integer variable of the polynomials that describe a SCoP. The only other kind of variable in
 * them is {@link Polynomial.Floor}.
 */
public sealed interface Symbol extends Variable {
  /** The number of iterations that a loop has finished. The outermost loop has depth 0. */
  record Counter(int depth) implements Symbol {}

  /**
   * A signed integer or an unsigned address that does not change in the SCoP. The extractor knows
   * how to compute it before the SCoP.
   */
  record Parameter(int id, int width, boolean isSigned) implements Symbol {}

  /** A polynomial in the parameters that acts as one factor, such as {@code n + 1}. */
  record Group(Polynomial content) implements Symbol {
    @Override
    public List<Polynomial> operands() {
      return List.of(content);
    }
  }

  /** The maximum or the minimum of at least two polynomials. */
  record MinMax(boolean isMax, List<Polynomial> operands) implements Symbol {}

  /** One of two polynomials, chosen by a condition. */
  record Select(Constraint condition, Polynomial whenTrue, Polynomial whenFalse) implements Symbol {
    @Override
    public List<Polynomial> operands() {
      return Stream.concat(condition.sides(), Stream.of(whenTrue, whenFalse)).toList();
    }
  }
}
