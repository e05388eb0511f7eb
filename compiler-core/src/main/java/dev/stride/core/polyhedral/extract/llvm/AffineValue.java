package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an integer or a pointer is, wherever its assumptions hold. Its bits are the low bits of
 * {@code number}, added to the base if it has one.
 *
 * @param isExact whether nothing has wrapped, or else the value is poison
 * @param isInBounds whether a pointer stays in the object of its base
 */
public record AffineValue(
    Polynomial number,
    @Nullable Value base,
    boolean isExact,
    boolean isInBounds,
    Set<NoWrapAssumption> assumptions) {
  /** Narrower integers wrap on purpose, so that assuming they do not would be of no use. */
  private static final int NARROWEST_ASSUMED = 8;

  static AffineValue exactly(Polynomial number) {
    return new AffineValue(number, null, true, true, Set.of());
  }

  /** A value that is taken as it is. */
  static AffineValue opaque(Value value, DetectionContext flow) {
    return value.type() instanceof PointerType
        ? new AffineValue(Polynomial.of(0), value, true, true, Set.of())
        : exactly(flow.parameterFor(value));
  }

  AffineValue with(Polynomial other, boolean exact) {
    return new AffineValue(other, base, exact, isInBounds, assumptions);
  }

  AffineValue assuming(Set<NoWrapAssumption> more) {
    return new AffineValue(
        number, base, isExact, isInBounds, NoWrapAssumption.both(assumptions, more));
  }

  /** The result of an operation on this and another, which is exact if all three are. */
  AffineValue combine(AffineValue other, Polynomial result, boolean exact) {
    return with(result, exact && isExact && other.isExact).assuming(other.assumptions);
  }

  AffineValue inBoundsIf(boolean stays) {
    return new AffineValue(number, base, isExact, isInBounds && stays, assumptions);
  }

  AffineValue map(UnaryOperator<Polynomial> change) {
    return new AffineValue(
        change.apply(number), base, isExact, isInBounds, NoWrapAssumption.map(assumptions, change));
  }

  /** Whether {@link #signed} would assume something. */
  boolean needsAssumption(int width) {
    return !isExact && !number.isConstant() && width >= NARROWEST_ASSUMED;
  }

  /** With the number that its bits are, read as signed. */
  AffineValue signed(int width) {
    return isExact ? this : confined(Interval.ofWidth(width, true), width);
  }

  /** With the number that its bits are, read as unsigned. */
  AffineValue unsigned(int width) {
    return confined(Interval.ofWidth(width, false), width);
  }

  private AffineValue confined(Interval interval, int width) {
    if (number.isConstant() || width < NARROWEST_ASSUMED) {
      Polynomial least = Polynomial.of(interval.min());
      BigInteger period = BigInteger.ONE.shiftLeft(width);
      return with(QuasiAffine.modulo(number.minus(least), period).plus(least), true);
    }
    return with(number, true).assuming(Set.of(new NoWrapAssumption(number, interval)));
  }
}
