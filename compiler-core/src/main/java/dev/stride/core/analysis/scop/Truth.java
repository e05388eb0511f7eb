package dev.stride.core.analysis.scop;

import dev.stride.core.math.Polynomial;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What an {@code i1} is, wherever its assumptions hold.
 *
 * @param hasFlag whether it takes some {@code i1} as a parameter, since that is no comparison
 */
record Truth(Constraint constraint, Set<Within> assumptions, boolean hasFlag) {
  static Truth of(Constraint constraint) {
    return new Truth(constraint, Set.of(), false);
  }

  Truth not() {
    return new Truth(constraint.not(), assumptions, hasFlag);
  }

  Truth and(Truth other) {
    return new Truth(
        constraint.and(other.constraint),
        Within.both(assumptions, other.assumptions),
        hasFlag || other.hasFlag);
  }

  Truth or(Truth other) {
    return not().and(other.not()).not();
  }

  /** This chooses between two others. */
  Truth choose(Truth whenTrue, Truth whenFalse) {
    if (whenTrue.constraint.equals(Constraint.of(true))) {
      return or(whenFalse).and(whenTrue);
    }
    return and(whenTrue).or(not().and(whenFalse));
  }

  Truth map(UnaryOperator<Polynomial> change) {
    return new Truth(constraint.map(change), Within.map(assumptions, change), hasFlag);
  }
}
