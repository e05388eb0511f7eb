package dev.stride.core.transform.conversion;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Lists;
import java.util.List;

/**
 * Writes affine maps as {@code arith} operations before an operation, like MLIR's {@code
 * expandAffineMap}. It neither folds nor shares, so each number gets a constant of its own.
 */
final class AffineExpander {
  final OpBuilder builder;
  private final Operation user;

  AffineExpander(Operation user, Rewriter rewriter) {
    this.builder = OpBuilder.arith(rewriter).before(user);
    this.user = user;
  }

  /** Returns the error for an operation that has no counterpart outside {@code affine}. */
  InvalidInputException refuse(String reason) {
    String message = "this '%s' cannot be lowered, because %s".formatted(user.kind(), reason);
    return new InvalidInputException(ErrorCode.INVALID_OPERATION, user.position(), message);
  }

  List<Value> expand(AffineValueMap applied) {
    return Lists.map(applied.map().results(), result -> expand(result, applied));
  }

  /** Expands a map, and returns the largest or the smallest of its results. */
  Value minMax(AffineValueMap applied, boolean isMax) {
    return expand(applied).stream()
        .reduce((left, right) -> builder.minMax(isMax, true, left, right))
        .orElseThrow();
  }

  Value expand(AffineExpression expression, AffineValueMap applied) {
    if (expression instanceof AffineExpression.Literal literal) {
      return index(literal.value());
    }
    if (!(expression instanceof AffineExpression.Binary binary)) {
      return applied.operandOf(expression);
    }
    if (binary.operator().divides()
        && binary.right() instanceof AffineExpression.Literal divisor
        && divisor.value() <= 0) {
      throw refuse("it divides by " + divisor.value() + ", which is not positive");
    }
    Value left = expand(binary.left(), applied);
    Value right = expand(binary.right(), applied);
    return switch (binary.operator()) {
      case ADD -> arith("addi", left, right);
      case MULTIPLY -> arith("muli", Flags.NSW, left, right);
      case MODULO -> modulo(left, right);
      case FLOOR_DIVIDE -> floorDivide(left, right);
      case CEILING_DIVIDE -> ceilingDivide(left, right);
    };
  }

  Value index(long number) {
    return builder.constant(IntegerAttribute.of(IndexType.INDEX, number));
  }

  Value arith(String name, Value left, Value right) {
    return arith(name, 0, left, right);
  }

  Value arith(String name, int flags, Value left, Value right) {
    OpResult result =
        builder.create(requireNonNull(Dialects.findOp("arith." + name)), left.type(), left, right);
    result.owner().setFlags(flags);
    return result;
  }

  private Value modulo(Value dividend, Value divisor) {
    Value remainder = arith("remsi", dividend, divisor);
    return nonNegative(remainder, divisor, index(0), 0);
  }

  /** Adds the divisor to a remainder that is negative. */
  Value nonNegative(Value remainder, Value divisor, Value zero, int flags) {
    Value isNegative = builder.icmp(ICmpPredicate.SLT, remainder, zero);
    return builder.select(isNegative, arith("addi", flags, remainder, divisor), remainder);
  }

  /** Writes {@code a < 0 ? -1 - (-1 - a) / b : a / b}, with one division. */
  private Value floorDivide(Value dividend, Value divisor) {
    Value zero = index(0);
    Value minusOne = index(-1);
    Value isNegative = builder.icmp(ICmpPredicate.SLT, dividend, zero);
    Value flipped = builder.select(isNegative, arith("subi", minusOne, dividend), dividend);
    Value quotient = arith("divsi", flipped, divisor);
    return builder.select(isNegative, arith("subi", minusOne, quotient), quotient);
  }

  /** Writes {@code a <= 0 ? -(-a / b) : (a - 1) / b + 1}, with one division. */
  private Value ceilingDivide(Value dividend, Value divisor) {
    Value zero = index(0);
    Value one = index(1);
    Value isNotPositive = builder.icmp(ICmpPredicate.SLE, dividend, zero);
    Value adjusted =
        builder.select(isNotPositive, arith("subi", zero, dividend), arith("subi", dividend, one));
    Value quotient = arith("divsi", adjusted, divisor);
    return builder.select(
        isNotPositive, arith("subi", zero, quotient), arith("addi", quotient, one));
  }
}
