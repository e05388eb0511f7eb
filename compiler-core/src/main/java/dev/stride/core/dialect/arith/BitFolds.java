package dev.stride.core.dialect.arith;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds bitwise operations whose operands are computed in telling ways. */
public final class BitFolds {
  private BitFolds() {}

  /** The value whose bits this one inverts, if it does that. */
  public static @Nullable Value inverted(Value value) {
    Operation not = Values.definedBy(value, IntegerOps.XOR);
    return not != null && Values.is(not.operand(1), -1) ? not.operand(0) : null;
  }

  /** A detached operation that inverts the bits of a value of a type that has constants. */
  public static Value invert(Context context, Operation model, Value value) {
    Value ones = requireNonNull(Elementwise.uniform(context, value.type(), -1));
    return ArithDialect.create(context, model, IntegerOps.XOR, value.type(), value, ones);
  }

  private static boolean hasOpposites(Operation op) {
    return inverted(op.operand(0)) == op.operand(1) || inverted(op.operand(1)) == op.operand(0);
  }

  static @Nullable Value ofAnd(Operation op, Context context) {
    for (int side = 0; side < 2; side++) {
      // (a & b) & a
      Operation inner = Values.definedBy(op.operand(side), IntegerOps.AND);
      if (inner != null && inner.operands().contains(op.operand(1 - side))) {
        return inner.result();
      }
    }
    return hasOpposites(op) ? Elementwise.uniform(context, op.result().type(), 0) : null;
  }

  static @Nullable Value ofOr(Operation op, Context context) {
    return hasOpposites(op) ? Elementwise.uniform(context, op.result().type(), -1) : null;
  }

  static @Nullable Value ofXor(Operation op, Context context) {
    for (int side = 0; side < 2; side++) {
      // (a ^ b) ^ a
      Operation inner = Values.definedBy(op.operand(side), IntegerOps.XOR);
      Value remaining = Values.otherOperand(inner, op.operand(1 - side));
      if (remaining != null) {
        return remaining;
      }
    }
    Operation comparison = Values.definedBy(op.operand(0), ComparisonOps.INTEGERS);
    if (comparison == null || !Values.is(op.operand(1), -1)) {
      return null;
    }
    ICmpPredicate inverse = ComparisonOps.condition(comparison).inverse();
    return ComparisonOps.compare(
        context, op, inverse, comparison.operand(0), comparison.operand(1));
  }

  /** Both operands are extended in the same way, so the result can be instead. */
  static @Nullable Value ofExtensions(Operation op, Context context) {
    List<Value> narrow = ConversionOps.beforeSameExtension(op);
    if (narrow.isEmpty()) {
      return null;
    }
    DeclaredOp kind = (DeclaredOp) op.kind();
    Value combined =
        ArithDialect.create(context, op, kind, narrow.get(0).type(), narrow.get(0), narrow.get(1));
    DeclaredOp extension = (DeclaredOp) requireNonNull(op.operand(0).definingOp()).kind();
    return ArithDialect.create(context, op, extension, op.result().type(), combined);
  }
}
