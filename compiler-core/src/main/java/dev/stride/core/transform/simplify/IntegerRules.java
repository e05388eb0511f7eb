package dev.stride.core.transform.simplify;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.value.KnownBits;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Simplifies integer binary operators. A constant may be a scalar or a splat. */
record IntegerRules(Context context) {
  static boolean is(Value value, long number) {
    IntegerAttribute constant = Constants.splatInteger(value);
    return constant != null && constant.is(constant.type().wrap(number));
  }

  /** Returns an integer constant of a type, which is a splat for a vector. */
  Value constant(Type type, long number) {
    Constant scalar = context.integer((IntegerType) type.scalar(), number);
    return type instanceof VectorType vector ? Constants.splat(context, vector, scalar) : scalar;
  }

  @Nullable Value of(Operation op, IntegerOperator operator) {
    Value left = op.operand(0);
    Value right = op.operand(1);
    Value simpler = of(op, operator, left, right);
    simpler = simpler == null && operator.isCommutative() ? of(op, operator, right, left) : simpler;
    return simpler != null ? simpler : byKnownBits(op, operator);
  }

  /** Matches {@code x op known}, commuted too if allowed. Returns {@code x}, or else null. */
  private static @Nullable Value otherOperand(Value value, BinaryOp kind, Value known) {
    Operation op = Values.definedBy(value, kind);
    if (op == null || op.operand(1) == known) {
      return op == null ? null : op.operand(0);
    }
    return op.operand(0) == known && kind.isCommutative() ? op.operand(1) : null;
  }

  /** Matches likewise, but only an operation that has a flag. */
  private static @Nullable Value otherOperand(Value value, BinaryOp kind, int flag, Value known) {
    Value other = otherOperand(value, kind, known);
    return other != null && requireNonNull(value.definingOp()).hasFlag(flag) ? other : null;
  }

  private static int noWrap(IntegerOperator operator) {
    return operator.isUnsigned() ? Flags.NUW : Flags.NSW;
  }

  private static boolean isNot(Value value, Value of) {
    Value mask = otherOperand(value, BinaryOp.XOR, of);
    return mask != null && is(mask, -1);
  }

  private @Nullable Value of(Operation op, IntegerOperator operator, Value left, Value right) {
    return switch (operator) {
      case ADD ->
          is(right, 0)
              ? left
              : isNot(right, left)
                  ? constant(left.type(), -1)
                  : otherOperand(left, BinaryOp.SUB, right);
      case SUB -> ofSub(op, left, right);
      case MUL -> is(right, 1) ? left : is(right, 0) ? right : null;
      case AND -> ofBitwise(left, right, 0);
      case OR -> ofBitwise(left, right, -1);
      case XOR ->
          is(right, 0)
              ? left
              : left == right || isNot(right, left)
                  ? constant(left.type(), left == right ? 0 : -1)
                  : otherOperand(left, BinaryOp.XOR, right);
      case SHL, ASHR, LSHR -> ofShift(operator, left, right);
      case SDIV, UDIV ->
          is(right, 1) || is(left, 0)
              ? left
              : left == right
                  ? constant(left.type(), 1)
                  : otherOperand(left, BinaryOp.MUL, noWrap(operator), right);
      default -> ofRemainder(op, operator, left, right);
    };
  }

  private @Nullable Value ofSub(Operation op, Value left, Value right) {
    Operation inner = Values.definedBy(right, BinaryOp.SUB);
    if (is(right, 0) || (is(left, 0) && op.hasFlag(Flags.NUW))) {
      return left;
    } else if (left == right) {
      return constant(left.type(), 0);
    }
    return inner != null && inner.operand(0) == left
        ? inner.operand(1)
        : otherOperand(left, BinaryOp.ADD, right);
  }

  /** Simplifies an and, whose absorbing element is 0, or an or, for which it is -1. */
  private @Nullable Value ofBitwise(Value left, Value right, long absorber) {
    BinaryOp same = absorber == 0 ? BinaryOp.AND : BinaryOp.OR;
    BinaryOp dual = absorber == 0 ? BinaryOp.OR : BinaryOp.AND;
    if (left == right
        || is(right, ~absorber)
        || otherOperand(right, dual, left) != null
        || otherOperand(left, same, right) != null) {
      return left;
    }
    return is(right, absorber) || isNot(right, left) ? constant(left.type(), absorber) : null;
  }

  private @Nullable Value ofShift(IntegerOperator operator, Value left, Value right) {
    IntegerAttribute amount = Constants.splatInteger(right);
    if (amount != null
        && amount.unsignedValue().compareTo(BigInteger.valueOf(amount.type().width())) >= 0) {
      return Constants.poison(context, left.type());
    } else if (is(right, 0) || is(left, 0) || (operator == IntegerOperator.ASHR && is(left, -1))) {
      return left;
    } else if (operator != IntegerOperator.SHL) {
      return otherOperand(left, BinaryOp.SHL, noWrap(operator), right);
    }
    Value shifted = otherOperand(left, BinaryOp.LSHR, Flags.EXACT, right);
    return shifted != null ? shifted : otherOperand(left, BinaryOp.ASHR, Flags.EXACT, right);
  }

  private @Nullable Value ofRemainder(
      Operation op, IntegerOperator operator, Value left, Value right) {
    boolean isMultiple =
        left == right
            || is(left, 0)
            || is(right, 1)
            || (!operator.isUnsigned() && is(right, -1))
            || otherOperand(left, BinaryOp.MUL, noWrap(operator), right) != null;
    return isMultiple
        ? constant(left.type(), 0)
        : otherOperand(left, (BinaryOp) op.kind(), right) != null ? left : null;
  }

  private @Nullable Value byKnownBits(Operation op, IntegerOperator operator) {
    boolean mayTell =
        operator != IntegerOperator.ADD
            && operator != IntegerOperator.SUB
            && operator != IntegerOperator.MUL;
    KnownBits result = mayTell ? KnownBits.of(op.result()) : null;
    if (result == null || result.isConstant()) {
      return result == null ? null : constant(op.result().type(), result.ones());
    }
    KnownBits left = requireNonNull(KnownBits.of(op.operand(0)));
    KnownBits right = requireNonNull(KnownBits.of(op.operand(1)));
    boolean leftWithinRight = (left.max() & ~right.ones()) == 0;
    boolean rightWithinLeft = (right.max() & ~left.ones()) == 0;
    return switch (operator) {
      case AND -> leftWithinRight ? op.operand(0) : rightWithinLeft ? op.operand(1) : null;
      case OR -> rightWithinLeft ? op.operand(0) : leftWithinRight ? op.operand(1) : null;
      case UREM -> Long.compareUnsigned(left.max(), right.ones()) < 0 ? op.operand(0) : null;
      default -> null;
    };
  }
}
