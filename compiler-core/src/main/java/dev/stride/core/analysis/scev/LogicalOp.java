package dev.stride.core.analysis.scev;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import org.jspecify.annotations.Nullable;

/** A negation, conjunction or disjunction, in its bitwise or its select form. */
sealed interface LogicalOp {
  record Not(Value operand) implements LogicalOp {}

  /** If a junction short-circuits, its right side may be poison when the left one decides. */
  record Junction(boolean isAnd, Value left, Value right, boolean shortCircuits)
      implements LogicalOp {}

  /** Matches the formula of an i1 value. Returns null if it is no logical operation. */
  static @Nullable LogicalOp of(@Nullable Formula formula) {
    if (formula instanceof Formula.Select select) {
      boolean isAnd = Values.is(select.whenFalse(), 0);
      Value right = isAnd ? select.whenTrue() : select.whenFalse();
      return (isAnd || isTrue(select.whenTrue()))
          ? new Junction(isAnd, select.condition(), right, true)
          : null;
    }
    if (!(formula instanceof Formula.Binary binary)) {
      return null;
    }
    return switch (binary.operator()) {
      case AND -> new Junction(true, binary.left(), binary.right(), false);
      case OR -> new Junction(false, binary.left(), binary.right(), false);
      case XOR -> isTrue(binary.right()) ? new Not(binary.left()) : null;
      default -> null;
    };
  }

  private static boolean isTrue(Value value) {
    return value.constantValue() instanceof IntegerAttribute constant && !constant.is(0);
  }
}
