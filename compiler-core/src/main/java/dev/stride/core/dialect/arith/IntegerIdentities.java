package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.IntegerArithmetic;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Declares what follows from an {@link IntegerOperator} alone, for any dialect. */
public final class IntegerIdentities {
  private IntegerIdentities() {}

  /** Declares the traits, effects, semantics and identities of a binary integer operation. */
  public static Declaration declare(Declaration declaration, IntegerOperator operator) {
    return (operator.isCommutative() ? declaration.traits(Trait.COMMUTATIVE) : declaration)
        .effects(Effect.NONE)
        .semantics(IntegerArithmetic.of(operator))
        .formula(Formula.Binary.of(operator))
        .speculatableIf(op -> !operator.isDivRem() || isSafeDivisor(op.operand(1), operator))
        .folder(
            (op, context) ->
                op.operand(0) == op.operand(1) ? foldSameOperands(op, operator, context) : null)
        .folder((op, context) -> foldConstantRhs(op, operator, context));
  }

  private static boolean isSafeDivisor(Value value, IntegerOperator operator) {
    return Values.splatValue(value) instanceof IntegerAttribute divisor
        && !divisor.is(0)
        && (operator.isUnsigned() || !divisor.is(-1));
  }

  private static @Nullable Value foldSameOperands(
      Operation op, IntegerOperator operator, Context context) {
    return switch (operator) {
      case SUB, XOR -> Elementwise.splat(context, op.result().type(), 0);
      case AND, OR, SMAX, UMAX, SMIN, UMIN -> op.operand(0);
      default -> null;
    };
  }

  /** Folds a right operand that is the operator's identity or decides the result alone. */
  private static @Nullable Value foldConstantRhs(
      Operation op, IntegerOperator operator, Context context) {
    Value left = op.operand(0);
    Value right = op.operand(1);
    if (!(Values.splatValue(right) instanceof IntegerAttribute stored)
        || stored.type().width() == 0) {
      return null;
    }
    IntegerAttribute number = IndexType.sized(stored, op);
    // In i1, the constant 1 reads as -1 when it is sign-extended.
    boolean isOne = number.is(1) || (number.type().width() == 1 && number.is(-1));
    return switch (operator) {
      case ADD, SUB, XOR, SHL, ASHR, LSHR -> number.is(0) ? left : null;
      case MUL -> isOne ? left : number.is(0) ? right : null;
      case SREM, UREM -> isOne ? Elementwise.splat(context, left.type(), 0) : null;
      case AND, UMIN -> number.is(-1) ? left : number.is(0) ? right : null;
      case OR, UMAX -> number.is(0) ? left : number.is(-1) ? right : null;
      case SMAX -> isLimit(number, -1) ? left : isLimit(number, 1) ? right : null;
      case SMIN -> isLimit(number, 1) ? left : isLimit(number, -1) ? right : null;
      default -> isOne ? left : null;
    };
  }

  /** Returns true for the signed maximum if the direction is 1, or the minimum if it is -1. */
  private static boolean isLimit(IntegerAttribute number, int direction) {
    return number.signedValue().add(BigInteger.valueOf(direction)).bitLength()
        >= number.type().width();
  }
}
