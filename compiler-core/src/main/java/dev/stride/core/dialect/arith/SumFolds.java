package dev.stride.core.dialect.arith;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Folds chains of integer additions, subtractions, multiplications and divisions. */
final class SumFolds {
  /** Describes a value as {@code term + constant}, or if negated as {@code constant - term}. */
  private record Offset(Value term, boolean negated, BigInteger constant) {
    static @Nullable Offset of(@Nullable Operation op) {
      if (op == null || (op.kind() != IntegerOps.ADDI && op.kind() != IntegerOps.SUBI)) {
        return null;
      }
      boolean subtracts = op.kind() == IntegerOps.SUBI;
      if (op.operand(1).constantValue() instanceof IntegerAttribute right) {
        return new Offset(
            op.operand(0), false, subtracts ? right.signedValue().negate() : right.signedValue());
      }
      return subtracts && op.operand(0).constantValue() instanceof IntegerAttribute left
          ? new Offset(op.operand(1), true, left.signedValue())
          : null;
    }
  }

  private SumFolds() {}

  static @Nullable Value foldAdd(Operation op, Context context) {
    for (int side = 0; side < 2; side++) {
      Value other = op.operand(1 - side);
      // (a - b) + b -> a
      Operation difference = Values.definedBy(op.operand(side), IntegerOps.SUBI);
      if (difference != null && difference.operand(1) == other) {
        return difference.operand(0);
      }
    }
    Value merged = reassociate(op, context);
    for (int side = 1; merged == null && side >= 0; side--) {
      // a + b * -1 -> a - b
      Operation product = Values.definedBy(op.operand(side), IntegerOps.MULI);
      if (product != null && Values.is(product.operand(1), -1)) {
        return create(context, op, IntegerOps.SUBI, op.operand(1 - side), product.operand(0));
      }
    }
    return merged;
  }

  static @Nullable Value foldSub(Operation op, Context context) {
    Value left = op.operand(0);
    Value right = op.operand(1);
    // (a + b) - b -> a
    Value remaining = Values.otherOperand(Values.definedBy(left, IntegerOps.ADDI), right);
    if (remaining != null) {
      return remaining;
    }
    // a - (a - b) -> b
    Operation inner = Values.definedBy(right, IntegerOps.SUBI);
    if (inner != null && inner.operand(0) == left) {
      return inner.operand(1);
    }
    // (a - b) - a -> 0 - b
    inner = Values.definedBy(left, IntegerOps.SUBI);
    Value zero =
        inner != null && inner.operand(0) == right
            ? Elementwise.splat(context, left.type(), 0)
            : null;
    return inner != null && zero != null
        ? create(context, op, IntegerOps.SUBI, zero, inner.operand(1))
        : reassociate(op, context);
  }

  /** Merges two successive additions or subtractions of constants into one. */
  private static @Nullable Value reassociate(Operation op, Context context) {
    Offset outer = Offset.of(op);
    Operation first = outer == null ? null : outer.term.definingOp();
    Offset inner = Offset.of(first);
    if (outer == null || first == null || inner == null || !canJoinConstants(op)) {
      return null;
    }
    BigInteger constant =
        outer.constant.add(outer.negated ? inner.constant.negate() : inner.constant);
    if (outer.negated != inner.negated) {
      return create(context, op, IntegerOps.SUBI, constantFor(op, constant, context), inner.term);
    } else if (!outer.negated && op.kind() == IntegerOps.SUBI && first.kind() == IntegerOps.SUBI) {
      Value subtrahend = constantFor(op, constant.negate(), context);
      return create(context, op, IntegerOps.SUBI, inner.term, subtrahend);
    }
    Value sum =
        create(context, op, IntegerOps.ADDI, inner.term, constantFor(op, constant, context));
    return op.kind() == first.kind() && op.kind() == IntegerOps.ADDI
        ? keepFlags(sum, op, first, IntegerOperator.ADD)
        : sum;
  }

  /** Folds {@code (a * c) * d} to {@code a * (c * d)} for constants c and d. */
  static @Nullable Value foldMul(Operation op, Context context) {
    Operation first = Values.definedBy(op.operand(0), IntegerOps.MULI);
    if (first != null
        && canJoinConstants(op)
        && first.operand(1).constantValue() instanceof IntegerAttribute inner
        && op.operand(1).constantValue() instanceof IntegerAttribute outer) {
      Value factor = constantFor(op, inner.signedValue().multiply(outer.signedValue()), context);
      Value product = create(context, op, IntegerOps.MULI, first.operand(0), factor);
      return keepFlags(product, op, first, IntegerOperator.MUL);
    }
    return null;
  }

  /** Keeps each no-wrap flag that both ops have, unless combining their constants wraps. */
  private static Value keepFlags(
      Value combined, Operation outer, Operation inner, IntegerOperator operator) {
    IntegerAttribute left = sizedConstant(inner);
    IntegerAttribute right = sizedConstant(outer);
    int width = left.type().width();
    int signedBits =
        requireNonNull(operator.apply(left.signedValue(), right.signedValue(), width)).bitLength();
    int unsignedBits =
        requireNonNull(operator.apply(left.unsignedValue(), right.unsignedValue(), width))
            .bitLength();
    int safe = (signedBits < width ? Flags.NSW : 0) | (unsignedBits <= width ? Flags.NUW : 0);
    requireNonNull(combined.definingOp()).setFlags(outer.flags() & inner.flags() & safe);
    return combined;
  }

  /** Folds {@code (a * b) / b} to {@code a} if the product has this no-wrap flag. */
  static @Nullable Value foldDiv(Operation op, int flag) {
    Operation product = Values.definedBy(op.operand(0), IntegerOps.MULI);
    return product != null && product.hasFlag(flag)
        ? Values.otherOperand(product, op.operand(1))
        : null;
  }

  private static IntegerAttribute sizedConstant(Operation op) {
    return IndexType.sized((IntegerAttribute) requireNonNull(op.operand(1).constantValue()), op);
  }

  /** Returns false for unfoldable types, and for an {@code index} too wide for its constants. */
  private static boolean canJoinConstants(Operation op) {
    return op.result().type() instanceof IntegralType type
        && Elementwise.isFoldable(type)
        && IndexType.sized(type, op).width() <= type.width();
  }

  private static Value constantFor(Operation op, BigInteger number, Context context) {
    IntegralType type = (IntegralType) op.result().type();
    BigInteger wrapped = IntegerAttribute.of(IndexType.sized(type, op), number).signedValue();
    return requireNonNull(Elementwise.splat(context, type, wrapped));
  }

  private static Value create(
      Context context, Operation model, DeclaredOp kind, Value left, Value right) {
    return ArithDialect.create(context, model, kind, model.result().type(), left, right);
  }
}
