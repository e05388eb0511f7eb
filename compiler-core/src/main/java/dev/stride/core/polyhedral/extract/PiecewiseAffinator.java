package dev.stride.core.polyhedral.extract;

import dev.stride.core.analysis.affine.Affinator;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of the polyhedral model, which has floors, minima, maxima and selects. Arithmetic
 * may wrap until an extension, a division or a comparison needs the integer. There it is assumed
 * not to have wrapped, and the assumption is recorded for the run-time check.
 */
public abstract class PiecewiseAffinator extends Affinator {
  private static final int MAX_WEIGHT = 128;
  protected static final int MAX_WIDTH = 256;
  private static final int MAX_ASSUMPTIONS = 16;

  /** Narrower integers wrap on purpose, so it would be of no use to assume that they do not. */
  private static final int MIN_ASSUMED_WIDTH = 8;

  protected PiecewiseAffinator(Budget budget, @Nullable DataLayout layout) {
    super(budget, layout);
  }

  @Override
  protected @Nullable AffineValue limit(AffineValue result) {
    if (result.assumptions().size() > MAX_ASSUMPTIONS || isTooHeavy(result.polynomial())) {
      return null;
    }
    for (NoWrapAssumption each : result.assumptions()) {
      if (isTooHeavy(each.polynomial())) {
        return null;
      }
    }
    return result;
  }

  protected static Stream<Polynomial> polynomials(AffineValue value) {
    return Stream.concat(
        Stream.of(value.polynomial()),
        value.assumptions().stream().map(NoWrapAssumption::polynomial));
  }

  /** Returns true if a polynomial has too many symbols, or too large a coefficient. */
  public static boolean isTooHeavy(Polynomial number) {
    for (BigInteger factor : number.monomials().values()) {
      if (factor.bitLength() > MAX_WIDTH) {
        return true;
      }
    }
    return QuasiAffine.weight(number) > MAX_WEIGHT;
  }

  /** Ignores the flags of casts: the model assumes what they promise. */
  @Override
  protected int castFlags(Value cast) {
    return 0;
  }

  @Override
  protected AffineValue toInteger(AffineValue operand, Value source, boolean signed) {
    return toInteger(operand, width(source.type()), signed);
  }

  /** Reads a value as signed or unsigned. It is assumed to fit, unless it is constant or narrow. */
  public static AffineValue toInteger(AffineValue value, int width, boolean signed) {
    if (signed && value.isExact()) {
      return value;
    }
    Interval range = Interval.ofWidth(width, signed);
    if (canAssumeNoWrap(value, width)) {
      return value
          .withExact(signed)
          .assuming(Set.of(new NoWrapAssumption(value.polynomial(), range)));
    }
    Polynomial min = Polynomial.of(range.min());
    BigInteger period = BigInteger.ONE.shiftLeft(width);
    return value.with(QuasiAffine.modulo(value.polynomial().minus(min), period).plus(min), signed);
  }

  /** Returns true if a wrap of the value would be assumed away, and not modelled by a remainder. */
  public static boolean canAssumeNoWrap(AffineValue value, int width) {
    return !value.polynomial().isConstant() && width >= MIN_ASSUMED_WIDTH;
  }

  @Override
  protected Polynomial multiply(Polynomial left, Polynomial right) {
    return QuasiAffine.product(left, right);
  }

  @Override
  protected @Nullable Polynomial divide(
      Operator operator, Polynomial dividend, BigInteger divisor) {
    return switch (operator) {
      case FLOOR_DIVIDE -> QuasiAffine.floor(dividend, divisor);
      case CEILING_DIVIDE -> QuasiAffine.floor(dividend.negate(), divisor).negate();
      case MODULO -> QuasiAffine.modulo(dividend, divisor);
      default -> null;
    };
  }

  @Override
  protected AffineValue divideSigned(
      Operator operator, AffineValue dividend, Value source, BigInteger divisor) {
    AffineValue integer = toInteger(dividend, source, true);
    Polynomial number = integer.polynomial();
    Polynomial quotient =
        QuasiAffine.select(
            Constraint.test(number, Constraint.Sign.NON_NEGATIVE),
            QuasiAffine.floor(number, divisor),
            QuasiAffine.floor(number.negate(), divisor).negate());
    return integer.with(
        operator == Operator.MODULO ? number.minus(quotient.times(divisor)) : quotient, true);
  }

  @Override
  protected @Nullable AffineValue binary(
      Formula.Binary binary, AffineValue left, AffineValue right, ExtendedValue value) {
    return switch (binary.operator()) {
      case SMAX, UMAX -> minMax(true, binary, left, right);
      case SMIN, UMIN -> minMax(false, binary, left, right);
      case XOR ->
          flipsAllBits(binary)
              ? right
                  .combine(left, right.polynomial().minus(left.polynomial()))
                  .withExact(left.isExact())
              : super.binary(binary, left, right, value);
      default -> super.binary(binary, left, right, value);
    };
  }

  /** Returns true for {@code (t & 1) ^ 1} and its like, which is a subtraction from the mask. */
  private static boolean flipsAllBits(Formula.Binary xor) {
    long mask = Values.integer(xor.right()).orElse(0);
    return mask > 0
        && (mask & (mask + 1)) == 0
        && Formula.of(xor.left()) instanceof Formula.Binary and
        && and.operator() == IntegerOperator.AND
        && (Values.integer(and.right()).orElse(-1) & ~mask) == 0;
  }

  private AffineValue minMax(
      boolean isMax, Formula.Binary binary, AffineValue left, AffineValue right) {
    AffineValue first = toInteger(left, binary.left(), !binary.operator().isUnsigned());
    AffineValue second = toInteger(right, binary.right(), !binary.operator().isUnsigned());
    return first.combine(
        second, QuasiAffine.minMax(isMax, List.of(first.polynomial(), second.polynomial())));
  }
}
