package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Binary;
import dev.stride.core.ir.affine.AffineExpression.Literal;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.math.Interval;
import dev.stride.core.support.Budget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies affine divisions and remainders by the bounds and steps of {@code affine.for}: with
 * {@code %i} from 0 to 8, {@code (%j * 8 + %i) floordiv 8} is {@code %j}.
 */
record InductionRanges(AffineValueMap applied, Budget budget) {

  static AffineMap simplify(AffineValueMap applied, Budget budget) {
    InductionRanges ranges = new InductionRanges(applied, budget);
    try {
      List<AffineExpression> results = applied.map().results();
      return applied.map().withResults(results.stream().map(ranges::simplify).toList());
    } catch (ArithmeticException overflow) {
      return applied.map();
    }
  }

  private AffineExpression simplify(AffineExpression expression) {
    if (!(expression instanceof Binary binary)) {
      return expression;
    }
    budget.tick();
    AffineExpression left = simplify(binary.left());
    AffineExpression right = simplify(binary.right());
    if (binary.operator().divides() && right instanceof Literal divisor && divisor.value() > 0) {
      AffineExpression simpler = divide(binary.operator(), left, divisor.value());
      if (simpler != null) {
        return simpler;
      }
    }
    return left == binary.left() && right == binary.right()
        ? binary
        : left.combine(binary.operator(), right);
  }

  private @Nullable AffineExpression divide(
      Operator operator, AffineExpression dividend, long divisor) {
    Interval range = dividend.range(this::rangeOf);
    AffineExpression by = AffineExpression.of(divisor);
    if (operator == Operator.MODULO && isMultiple(dividend, divisor)) {
      return AffineExpression.of(0);
    } else if (operator == Operator.MODULO) {
      return (range.isNonNegative() && range.max().longValue() < divisor) ? dividend : null;
    }
    AffineExpression min = AffineExpression.of(range.min().longValue()).combine(operator, by);
    return min.equals(AffineExpression.of(range.max().longValue()).combine(operator, by))
        ? min
        : null;
  }

  private Value valueOf(AffineExpression input) {
    return applied.operandOf(input);
  }

  private boolean isMultiple(AffineExpression expression, long divisor) {
    Operation loop =
        expression instanceof Binary || expression instanceof Literal
            ? null
            : AffineForOp.inductionVarOwner(valueOf(expression));
    return loop != null
        && AffineForOp.step(loop) % divisor == 0
        && MapSite.LOWER.get(loop).map().results().stream()
            .allMatch(bound -> bound.divisor() % divisor == 0);
  }

  private Interval rangeOf(AffineExpression input) {
    budget.tick();
    return AffineForOp.rangeOf(valueOf(input));
  }
}
