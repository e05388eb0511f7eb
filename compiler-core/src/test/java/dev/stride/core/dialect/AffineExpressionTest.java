package dev.stride.core.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineSum;
import dev.stride.core.support.Budget;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

/** Simplified expressions against the plain evaluation of what they were built from. */
class AffineExpressionTest {
  private record Built(AffineExpression expression, LongBinaryOperator function) {}

  private static long apply(Operator operator, long left, long right) {
    return switch (operator) {
      case ADD -> left + right;
      case MULTIPLY -> left * right;
      case FLOOR_DIVIDE -> Math.floorDiv(left, right);
      case CEILING_DIVIDE -> -Math.floorDiv(-left, right);
      case MODULO -> Math.floorMod(left, right);
    };
  }

  private static long evaluate(AffineExpression expression, long dimension, long symbol) {
    if (expression instanceof AffineExpression.Binary binary) {
      return apply(
          binary.operator(),
          evaluate(binary.left(), dimension, symbol),
          evaluate(binary.right(), dimension, symbol));
    }
    return expression instanceof AffineExpression.Literal literal
        ? literal.value()
        : expression.isSymbolic() ? symbol : dimension;
  }

  private static Built number(long value) {
    return new Built(AffineExpression.of(value), (dimension, symbol) -> value);
  }

  private static Built build(Random random, int depth) {
    if (depth == 0) {
      return List.of(
              new Built(new AffineExpression.Dimension(0), (dimension, symbol) -> dimension),
              new Built(new AffineExpression.Symbol(0), (dimension, symbol) -> symbol),
              number(random.nextInt(17) - 8))
          .get(random.nextInt(3));
    }
    Operator operator =
        random.nextBoolean()
            ? Operator.ADD
            : Operator.values()[random.nextInt(Operator.values().length)];
    Built left = build(random, depth - 1);
    long constant =
        List.of(1, 2, 3, 4, 8).get(random.nextInt(5))
            * (operator == Operator.MULTIPLY && random.nextBoolean() ? -1L : 1L);
    Built right =
        operator == Operator.ADD ? build(random, random.nextInt(depth)) : number(constant);
    return new Built(
        left.expression.combine(operator, right.expression),
        (dimension, symbol) ->
            apply(
                operator,
                left.function.applyAsLong(dimension, symbol),
                right.function.applyAsLong(dimension, symbol)));
  }

  @Test
  void simplifyingKeepsTheValueAndTheDivisor() {
    Random random = new Random(1);
    for (int count = 0; count < 5000; count++) {
      Built built = build(random, 1 + random.nextInt(6));
      AffineExpression gathered = AffineSum.simplify(built.expression, Budget.unlimited());
      for (int point = 0; point < 10; point++) {
        long dimension = random.nextLong(-20, 21);
        long symbol = random.nextLong(-20, 21);
        long expected = built.function.applyAsLong(dimension, symbol);
        assertThat(
                List.of(
                    evaluate(built.expression, dimension, symbol),
                    evaluate(gathered, dimension, symbol)))
            .containsOnly(expected);
        assertThat(gathered.divisor() == 0 ? expected : expected % gathered.divisor()).isZero();
      }
    }
  }
}
