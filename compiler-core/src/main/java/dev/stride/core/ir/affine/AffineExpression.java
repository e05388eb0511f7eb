package dev.stride.core.ir.affine;

import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A function of dimensions and symbols, like {@code mlir::AffineExpr}, but not interned. The
 * methods that combine expressions simplify as MLIR's do, which decides how a map prints.
 */
public sealed interface AffineExpression {
  /** Limits the depth, and so the terms of a sum, which lets code recurse over expressions. */
  int MAX_DEPTH = 1000;

  /** A dimension, such as {@code d0}. */
  record Dimension(int index) implements AffineExpression {}

  /** A symbol, such as {@code s0}. */
  record Symbol(int index) implements AffineExpression {}

  /** An integer constant. */
  record Literal(long value) implements AffineExpression {}

  /** The operator of a {@link Binary}. */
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

  /** An operator and its operands. The other components cache what follows from those. */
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

  /** Returns the number of nodes, counting shared operands at each use. */
  default long size() {
    return 1;
  }

  /** Returns true if the expression has no dimension. */
  default boolean isSymbolic() {
    return !(this instanceof Dimension);
  }

  /** Returns the largest number that is known to divide every value of the expression. */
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

  /** Replaces each dimension and symbol, and simplifies again. */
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

  /** Returns the range, given those of the inputs. What may overflow has the full 64-bit range. */
  default Interval range(Function<AffineExpression, Interval> inputs) {
    if (!(this instanceof Binary binary)) {
      return this instanceof Literal literal
          ? Interval.of(BigInteger.valueOf(literal.value))
          : inputs.apply(this);
    }
    Interval left = binary.left.range(inputs);
    Interval right = binary.right.range(inputs);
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

  /** Visits each occurrence of a dimension or symbol. */
  default void forEachInput(Consumer<AffineExpression> visitor) {
    if (this instanceof Binary binary) {
      binary.left.forEachInput(visitor);
      binary.right.forEachInput(visitor);
    } else if (!(this instanceof Literal)) {
      visitor.accept(this);
    }
  }
}
