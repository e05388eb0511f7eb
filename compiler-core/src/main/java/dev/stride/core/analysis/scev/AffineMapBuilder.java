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
  private final SCEVFactory factory;

  AffineMapBuilder(ValueTable table) {
    this.width = table.indexWidth;
    this.table = table;
    this.factory = table.factory;
  }

  @Nullable SCEV of(Formula.MinMax minMax) {
    List<SCEV> results = new ArrayList<>();
    for (AffineExpression result : minMax.applied().map().results()) {
      SCEV expr = of(result, minMax.applied());
      if (expr == null) {
        return null;
      }
      results.add(expr);
    }
    return results.isEmpty()
        ? null
        : factory.minMaxExpr(Kind.minMax(minMax.isMax(), true), results);
  }

  @Nullable SCEV of(AffineExpression expr, AffineValueMap applied) {
    if (expr instanceof AffineExpression.Literal literal) {
      return factory.constant(width, literal.value());
    } else if (expr instanceof AffineExpression.Binary binary) {
      SCEV left = of(binary.left(), applied);
      SCEV right = left == null ? null : of(binary.right(), applied);
      SCEV result =
          (left == null || right == null) ? null : combine(binary.operator(), left, right);
      return (result != null && SCEVFactory.isWithinLimits(result)) ? result : null;
    }
    Value input = applied.operandOf(expr);
    return table.isSCEVable(input) ? table.of(input) : null;
  }

  private @Nullable SCEV combine(AffineExpression.Operator operator, SCEV left, SCEV right) {
    return switch (operator) {
      case ADD -> factory.addExpr(left, right);
      case MULTIPLY -> factory.mulExpr(left, right);
      case FLOOR_DIVIDE -> floorDiv(left, right);
      case CEILING_DIVIDE -> {
        boolean hasRoom = factory.range(left, true).min().bitLength() < width - 1;
        SCEV below = hasRoom ? floorDiv(factory.plus(left, -1), right) : null;
        yield below == null ? null : factory.plus(below, 1);
      }
      case MODULO -> {
        boolean isMask = right.isPowerOfTwo() && right.number().signum() > 0;
        SCEV quotient = isMask ? null : floorDiv(left, right);
        yield isMask
            ? factory.uremExpr(left, right)
            : quotient == null ? null : factory.minus(left, factory.mulExpr(quotient, right));
      }
    };
  }

  /**
   * Builds a floordiv from a udiv, after adding a multiple of the divisor to a dividend that may be
   * negative. A divisor below 1 needs no care, as it is undefined or gives poison.
   */
  private @Nullable SCEV floorDiv(SCEV dividend, SCEV divisor) {
    Interval range = factory.range(dividend, true);
    if (range.isNonNegative()) {
      return factory.udivExpr(dividend, divisor);
    } else if (!divisor.isConstant() || divisor.number().signum() <= 0) {
      return null;
    }
    BigInteger lift =
        range.min().negate().add(divisor.number()).subtract(ONE).divide(divisor.number());
    BigInteger added = lift.multiply(divisor.number());
    if (!range.plus(added).fits(width, false)) {
      return null;
    }
    return factory.addExpr(
        factory.udivExpr(factory.addExpr(dividend, factory.constant(width, added)), divisor),
        factory.constant(width, lift.negate()));
  }
}
