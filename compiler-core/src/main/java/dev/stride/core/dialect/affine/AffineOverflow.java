package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Detects overflow of an {@code index} under 64 bits, which map simplification would miss. */
public final class AffineOverflow {
  private AffineOverflow() {}

  /** Returns true if a part of the map that folds to a constant does not fit in an index. */
  public static boolean overflows(AffineValueMap valueMap, Operation op) {
    int width = IndexWidths.at(op);
    return width < Long.SIZE
        && valueMap.map().results().stream()
            .anyMatch(result -> withConstants(result, valueMap, IntegerType.of(width)) == null);
  }

  /** Folds the constant operands into an expression. Returns null if a part does not fit. */
  private static @Nullable AffineExpression withConstants(
      AffineExpression expression, AffineValueMap valueMap, IntegerType type) {
    AffineExpression result = expression;
    if (expression instanceof AffineExpression.Binary binary) {
      AffineExpression left = withConstants(binary.left(), valueMap, type);
      AffineExpression right = withConstants(binary.right(), valueMap, type);
      result = (left == null || right == null) ? null : left.combine(binary.operator(), right);
    } else if (!(expression instanceof AffineExpression.Literal)) {
      OptionalLong number = Values.integer(valueMap.operandOf(expression));
      result = number.isPresent() ? AffineExpression.of(number.getAsLong()) : expression;
    }
    return result instanceof AffineExpression.Literal literal
            && type.wrap(literal.value()) != literal.value()
        ? null
        : result;
  }
}
