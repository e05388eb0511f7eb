package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds {@code arith.select}. */
final class SelectFolds {
  private SelectFolds() {}

  static @Nullable Value foldToOperand(Operation op, Context context) {
    Value condition = op.operand(0);
    Value whenTrue = op.operand(1);
    Value whenFalse = op.operand(2);
    if (whenTrue == whenFalse || Values.is(condition, 1) || Values.isPoison(whenFalse)) {
      return whenTrue;
    } else if (Values.is(condition, 0) || Values.isPoison(whenTrue)) {
      return whenFalse;
    } else if (Type.same(condition.type(), whenTrue.type())
        && Values.is(whenTrue, 1)
        && Values.is(whenFalse, 0)) {
      return condition;
    }
    // select(a == b, a, b) is b, because where a is chosen it equals b. Likewise for !=.
    Operation comparison = Values.definedBy(condition, ComparisonOps.CMPI);
    if (comparison != null && comparison.operands().containsAll(List.of(whenTrue, whenFalse))) {
      ICmpPredicate predicate = ComparisonOps.predicate(comparison);
      return predicate == ICmpPredicate.EQ
          ? whenFalse
          : predicate == ICmpPredicate.NE ? whenTrue : null;
    }
    return Elementwise.fold(
        op, context, numbers -> numbers.get(numbers.get(0).equals(IntegerAttribute.TRUE) ? 1 : 2));
  }

  static @Nullable Value simplify(Operation op, Context context) {
    Value condition = op.operand(0);
    Value opposite = BitFolds.inverted(condition);
    if (opposite != null) {
      return op.setOperands(opposite, op.operand(2), op.operand(1)).result();
    }
    for (int arm = 1; arm <= 2; arm++) {
      Operation inner = Values.definedBy(op.operand(arm), op.kind());
      if (inner != null && inner != op && inner.operand(0) == condition) {
        op.setOperand(arm, inner.operand(arm));
        return op.result();
      }
    }
    return op.result().type() instanceof IntegerType type && type.width() > 0
        ? foldZeroAndOne(op, type, context)
        : null;
  }

  private static @Nullable Value foldZeroAndOne(Operation op, IntegerType type, Context context) {
    boolean inverts = Values.is(op.operand(1), 0) && Values.is(op.operand(2), 1);
    if (!inverts && !(Values.is(op.operand(1), 1) && Values.is(op.operand(2), 0))) {
      return null;
    }
    Value bit = inverts ? BitFolds.invert(context, op, op.operand(0)) : op.operand(0);
    return type.width() == 1
        ? bit
        : ArithDialect.create(context, op, ConversionOps.EXTUI, type, bit);
  }
}
