package dev.stride.core.polyhedral.extract;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * An {@code i1} value as a constraint, which is exact wherever its assumptions hold.
 *
 * @param hasFlag whether it takes an {@code i1} that is not a comparison as a parameter
 */
public record AffineCondition(
    Constraint constraint, Set<NoWrapAssumption> assumptions, boolean hasFlag) {
  public static AffineCondition of(Constraint constraint) {
    return new AffineCondition(constraint, Set.of(), false);
  }

  public boolean isAffine() {
    return constraint.sides().allMatch(QuasiAffine::isAffine);
  }

  public AffineCondition not() {
    return new AffineCondition(constraint.not(), assumptions, hasFlag);
  }

  public AffineCondition and(AffineCondition other) {
    return new AffineCondition(
        constraint.and(other.constraint),
        NoWrapAssumption.union(assumptions, other.assumptions),
        hasFlag || other.hasFlag);
  }

  public AffineCondition or(AffineCondition other) {
    return not().and(other.not()).not();
  }

  /** Returns the condition of a select between two conditions, with this one as the selector. */
  public AffineCondition choose(AffineCondition whenTrue, AffineCondition whenFalse) {
    if (whenTrue.constraint.equals(Constraint.of(true))) {
      return or(whenFalse).and(whenTrue);
    }
    return and(whenTrue).or(not().and(whenFalse));
  }

  public AffineCondition map(UnaryOperator<Polynomial> change) {
    return new AffineCondition(
        constraint.map(change), NoWrapAssumption.map(assumptions, change), hasFlag);
  }
}
