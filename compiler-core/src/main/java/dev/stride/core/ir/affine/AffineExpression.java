package dev.stride.core.ir.affine;

import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A function of dimensions and symbols. The methods that combine expressions simplify as MLIR's do,
 * which decides how a map prints.
 */
public sealed interface AffineExpression {
  /** How deep an expression may be, a sum of this many terms included. It allows recursion. */
  int MOST_DEPTH = 1000;

  /** {@code d0}. */
  record Dimension(int index) implements AffineExpression {}

  /** {@code s0}. */
  record Symbol(int index) implements AffineExpression {}

  /** A number. */
  record Literal(long value) implements AffineExpression {}

  /** What a {@link Binary} computes. */
  enum Operator {
    ADD,
    MULTIPLY,
    FLOOR_DIVIDE,
    CEILING_DIVIDE,
    MODULO;

    public boolean divides() {
      return this != ADD && this != MULTIPLY;
    }
  }

  /** Two expressions and an operator; the other components are worked out from those. */
  record Binary(
      Operator operator,
      AffineExpression left,
      AffineExpression right,
      int depth,
      long size,
      boolean isSymbolic,
      long divisor)
      implements AffineExpression {}

  static AffineExpression of(long value) {
    return new Literal(value);
  }

  default int depth() {
    return 1;
  }

  /** How many nodes it has when written out. */
  default long size() {
    return 1;
  }

  /** Whether it is free of dimensions. */
  default boolean isSymbolic() {
    return !(this instanceof Dimension);
  }

  /** A number that divides every value of it. */
  default long divisor() {
    return this instanceof Literal literal ? Math.max(0, Math.abs(literal.value)) : 1;
  }

  default boolean is(long number) {
    return this instanceof Literal literal && literal.value == number;
  }

  default AffineExpression plus(AffineExpression other) {
    return AffineSimplifier.combine(Operator.ADD, this, other);
  }

  default AffineExpression minus(AffineExpression other) {
    return plus(other.times(-1));
  }

  default AffineExpression times(long factor) {
    return combine(Operator.MULTIPLY, of(factor));
  }

  default AffineExpression combine(Operator operator, AffineExpression right) {
    return AffineSimplifier.combine(operator, this, right);
  }

  /** With each dimension and symbol replaced. */
  default AffineExpression substitute(UnaryOperator<AffineExpression> replacement) {
    if (this instanceof Binary binary) {
      AffineExpression left = binary.left.substitute(replacement);
      AffineExpression right = binary.right.substitute(replacement);
      return left == binary.left && right == binary.right
          ? this
          : left.combine(binary.operator, right);
    }
    return this instanceof Literal ? this : replacement.apply(this);
  }

  /**
   * Its values, from those of its inputs. What may not fit in 64 bits may be anything that does.
   */
  default Interval over(Function<AffineExpression, Interval> inputs) {
    if (!(this instanceof Binary binary)) {
      return this instanceof Literal literal
          ? Interval.of(BigInteger.valueOf(literal.value))
          : inputs.apply(this);
    }
    Interval left = binary.left.over(inputs);
    Interval right = binary.right.over(inputs);
    Interval any = Interval.ofWidth(Long.SIZE, true);
    Interval values =
        switch (binary.operator) {
          case ADD -> left.plus(right);
          case MULTIPLY -> left.times(right);
          case MODULO ->
              right.isPositive()
                  ? new Interval(BigInteger.ZERO, right.max().subtract(BigInteger.ONE))
                  : any;
          default ->
              (right.isPositive() && binary.right instanceof Literal)
                  ? new Interval(divided(left.min(), binary), divided(left.max(), binary))
                  : any;
        };
    return any.contains(values) ? values : any;
  }

  private static BigInteger divided(BigInteger dividend, Binary quotient) {
    return BigInteger.valueOf(
        ((Literal) of(dividend.longValue()).combine(quotient.operator, quotient.right)).value);
  }

  /** Visits each mention of a dimension or symbol. */
  default void forEachInput(Consumer<AffineExpression> visitor) {
    if (this instanceof Binary binary) {
      binary.left.forEachInput(visitor);
      binary.right.forEachInput(visitor);
    } else if (!(this instanceof Literal)) {
      visitor.accept(this);
    }
  }
}
