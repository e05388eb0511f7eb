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

/** Folds {@code andi}, {@code ori} and {@code xori} by looking at their operands' definitions. */
public final class BitFolds {
  private BitFolds() {}

  /** Returns {@code x} if the value is {@code x ^ -1}, or else null. */
  public static @Nullable Value inverted(Value value) {
    Operation not = Values.definedBy(value, IntegerOps.XORI);
    return not != null && Values.is(not.operand(1), -1) ? not.operand(0) : null;
  }

  /** Returns a detached {@code value ^ -1}. The type must be one that we fold constants of. */
  public static Value invert(Context context, Operation model, Value value) {
    Value ones = requireNonNull(Elementwise.splat(context, value.type(), -1));
    return ArithDialect.create(context, model, IntegerOps.XORI, value.type(), value, ones);
  }

  private static boolean hasComplements(Operation op) {
    return inverted(op.operand(0)) == op.operand(1) || inverted(op.operand(1)) == op.operand(0);
  }

  static @Nullable Value foldAnd(Operation op, Context context) {
    for (int side = 0; side < 2; side++) {
      // (a & b) & a -> a & b
      Operation inner = Values.definedBy(op.operand(side), IntegerOps.ANDI);
      if (inner != null && inner.operands().contains(op.operand(1 - side))) {
        return inner.result();
      }
    }
    return hasComplements(op) ? Elementwise.splat(context, op.result().type(), 0) : null;
  }

  static @Nullable Value foldOr(Operation op, Context context) {
    return hasComplements(op) ? Elementwise.splat(context, op.result().type(), -1) : null;
  }

  static @Nullable Value foldXor(Operation op, Context context) {
    for (int side = 0; side < 2; side++) {
      // (a ^ b) ^ a -> b
      Operation inner = Values.definedBy(op.operand(side), IntegerOps.XORI);
      Value remaining = Values.otherOperand(inner, op.operand(1 - side));
      if (remaining != null) {
        return remaining;
      }
    }
    Operation comparison = Values.definedBy(op.operand(0), ComparisonOps.CMPI);
    if (comparison == null || !Values.is(op.operand(1), -1)) {
      return null;
    }
    ICmpPredicate inverse = ComparisonOps.predicate(comparison).inverse();
    return ComparisonOps.compare(
        context, op, inverse, comparison.operand(0), comparison.operand(1));
  }

  /** Folds {@code ext(a) op ext(b)} to {@code ext(a op b)} if both extensions are alike. */
  static @Nullable Value foldExtensions(Operation op, Context context) {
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
