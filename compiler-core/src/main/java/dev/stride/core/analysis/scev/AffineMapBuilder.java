package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates affine maps to SCEVs. A result is null if it has no closed form. */
final class AffineMapBuilder {
  private final int width;
  private final ValueTable table;
  private final SCEVFactory algebra;

  AffineMapBuilder(ValueTable table) {
    this.width = table.indexWidth;
    this.table = table;
    this.algebra = table.algebra;
  }

  @Nullable SCEV of(Formula.MinMax extreme) {
    List<SCEV> results = new ArrayList<>();
    for (AffineExpression result : extreme.applied().map().results()) {
      SCEV expression = of(result, extreme.applied());
      if (expression == null) {
        return null;
      }
      results.add(expression);
    }
    return results.isEmpty()
        ? null
        : algebra.extreme(Kind.extreme(extreme.greatest(), true), results);
  }

  @Nullable SCEV of(AffineExpression expression, AffineValueMap applied) {
    if (expression instanceof AffineExpression.Literal literal) {
      return algebra.constant(width, literal.value());
    } else if (expression instanceof AffineExpression.Binary binary) {
      SCEV left = of(binary.left(), applied);
      SCEV right = left == null ? null : of(binary.right(), applied);
      SCEV result =
          (left == null || right == null) ? null : combine(binary.operator(), left, right);
      return (result != null && SCEVFactory.isWithinLimits(result)) ? result : null;
    }
    Value input = applied.operands().get(applied.map().positionOf(expression));
    return table.describes(input) ? table.of(input) : null;
  }

  private @Nullable SCEV combine(AffineExpression.Operator operator, SCEV left, SCEV right) {
    return switch (operator) {
      case ADD -> algebra.sum(left, right);
      case MULTIPLY -> algebra.product(left, right);
      case FLOOR_DIVIDE -> floor(left, right);
      case CEILING_DIVIDE -> {
        boolean hasRoom = algebra.hull(left, true).min().bitLength() < width - 1;
        SCEV below = hasRoom ? floor(algebra.plus(left, -1), right) : null;
        yield below == null ? null : algebra.plus(below, 1);
      }
      case MODULO -> {
        boolean isMask = right.isPowerOfTwo() && right.number().signum() > 0;
        SCEV quotient = isMask ? null : floor(left, right);
        yield isMask
            ? algebra.remainder(left, right)
            : quotient == null ? null : algebra.difference(left, algebra.product(quotient, right));
      }
    };
  }

  /**
   * Builds a floordiv from a udiv, after adding a multiple of the divisor to a dividend that may be
   * negative. A divisor below 1 needs no care, as it is undefined or gives poison.
   */
  private @Nullable SCEV floor(SCEV dividend, SCEV divisor) {
    Interval numbers = algebra.hull(dividend, true);
    if (numbers.isNonNegative()) {
      return algebra.quotient(dividend, divisor);
    } else if (!divisor.isConstant() || divisor.number().signum() <= 0) {
      return null;
    }
    BigInteger lift =
        numbers.min().negate().add(divisor.number()).subtract(ONE).divide(divisor.number());
    BigInteger added = lift.multiply(divisor.number());
    if (!numbers.plus(added).fits(width, false)) {
      return null;
    }
    return algebra.sum(
        algebra.quotient(algebra.sum(dividend, algebra.constant(width, added)), divisor),
        algebra.constant(width, lift.negate()));
  }
}
