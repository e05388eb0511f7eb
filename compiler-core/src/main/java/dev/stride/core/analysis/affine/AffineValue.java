package dev.stride.core.analysis.affine;

import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An integer or a pointer as a polynomial. Wherever the assumptions hold and the value is not
 * poison, its bits are the low bits of {@link #polynomial}, plus the base if it is a pointer.
 *
 * @param isExact whether the polynomial equals the value as an integer, not just in its low bits
 * @param isInBounds whether a pointer stays inside the object that its base points to
 */
public record AffineValue(
    Polynomial polynomial,
    @Nullable Value base,
    boolean isExact,
    boolean isInBounds,
    Set<NoWrapAssumption> assumptions) {

  public static AffineValue exactly(Polynomial number) {
    return new AffineValue(number, null, true, true, Set.of());
  }

  /** Returns a pointer at offset 0 from itself. */
  public static AffineValue ofBase(Value pointer) {
    return new AffineValue(Polynomial.ZERO, pointer, true, true, Set.of());
  }

  public AffineValue with(Polynomial other, boolean exact) {
    return new AffineValue(other, base, exact, isInBounds, assumptions);
  }

  public AffineValue withExact(boolean exact) {
    return exact == isExact ? this : with(polynomial, exact);
  }

  public AffineValue assuming(Set<NoWrapAssumption> more) {
    return more.isEmpty()
        ? this
        : new AffineValue(
            polynomial, base, isExact, isInBounds, NoWrapAssumption.union(assumptions, more));
  }

  /** Returns the result of an operation on two values, which is exact if both of them are. */
  public AffineValue combine(AffineValue other, Polynomial result) {
    return with(result, isExact && other.isExact).assuming(other.assumptions);
  }

  public AffineValue inBoundsIf(boolean stays) {
    return new AffineValue(polynomial, base, isExact, isInBounds && stays, assumptions);
  }

  /** Applies a substitution to the polynomial and to the assumptions. */
  public AffineValue map(UnaryOperator<Polynomial> change) {
    return new AffineValue(
        change.apply(polynomial),
        base,
        isExact,
        isInBounds,
        NoWrapAssumption.map(assumptions, change));
  }
}
