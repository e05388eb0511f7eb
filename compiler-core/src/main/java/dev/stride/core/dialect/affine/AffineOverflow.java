package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Maps are simplified in whole numbers, with a check against overflow of 64 bits. This is that
 * check for a narrower {@code index}.
 */
public final class AffineOverflow {
  private AffineOverflow() {}

  /**
   * Whether a number in a map, or one that its constant operands make of a part of it, is too wide
   * for {@code index} at an operation.
   */
  public static boolean isKnown(AffineValueMap applied, Operation op) {
    int width = IndexWidths.at(op);
    return width < Long.SIZE
        && applied.map().results().stream()
            .anyMatch(result -> withConstants(result, applied, IntegerType.of(width)) == null);
  }

  /** Null if a part does not fit the type. */
  private static @Nullable AffineExpression withConstants(
      AffineExpression expression, AffineValueMap applied, IntegerType type) {
    AffineExpression result = expression;
    if (expression instanceof AffineExpression.Binary binary) {
      AffineExpression left = withConstants(binary.left(), applied, type);
      AffineExpression right = withConstants(binary.right(), applied, type);
      result = (left == null || right == null) ? null : left.combine(binary.operator(), right);
    } else if (!(expression instanceof AffineExpression.Literal)) {
      OptionalLong number =
          Values.integer(applied.operands().get(applied.map().positionOf(expression)));
      result = number.isPresent() ? AffineExpression.of(number.getAsLong()) : expression;
    }
    return result instanceof AffineExpression.Literal literal
            && type.wrap(literal.value()) != literal.value()
        ? null
        : result;
  }
}
