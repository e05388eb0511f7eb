package dev.stride.core.math;

import java.util.List;

/** A variable of a {@link Polynomial}, which may itself be computed from other polynomials. */
public interface Variable {
  /** Returns the polynomials that this variable is computed from. A free variable has none. */
  default List<Polynomial> operands() {
    return List.of();
  }

  default Polynomial toPolynomial() {
    return Polynomial.variable(this);
  }
}
