package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Answers common questions about the types, definitions and constants of MLIR values. */
public final class Values {
  private Values() {}

  public static List<Type> types(List<? extends Value> values) {
    List<Type> types = new ArrayList<>(values.size());
    for (int index = 0; index < values.size(); index++) {
      types.add(values.get(index).type());
    }
    return types;
  }

  /** Returns the operands except the constants of LLVM IR, which MLIR writes as attributes. */
  public static List<Value> writtenOperands(Operation op) {
    List<Value> operands = op.operands();
    operands.removeIf(Constant.class::isInstance);
    return operands;
  }

  /** Returns the operation that defines a value if it has this kind, or else null. */
  public static @Nullable Operation definedBy(Value value, OpKind kind) {
    Operation definition = value.definingOp();
    return definition != null && definition.kind() == kind ? definition : null;
  }

  /** Returns the other operand of a binary operation that has this operand, or else null. */
  public static @Nullable Value otherOperand(@Nullable Operation op, Value operand) {
    return op == null || !op.operands().contains(operand)
        ? null
        : op.operand(op.operand(1) == operand ? 0 : 1);
  }

  public static boolean isDefinedBy(Value value, Operation op) {
    return value.definingOp() == op;
  }

  /** Returns true if a value is defined at any depth in the regions of an operation. */
  public static boolean isDefinedInside(Value value, Operation op) {
    Operation owner =
        value instanceof LocalValue local ? local.parentBlock().parent().parentOp() : null;
    return owner != null && (owner == op || op.isProperAncestor(owner));
  }

  /** Returns a value's constant, or the element of a dense splat; null if it has neither. */
  public static @Nullable TypedAttribute splatValue(Value value) {
    TypedAttribute constant = value.constantValue();
    if (!(constant instanceof DenseElements dense)) {
      return constant;
    }
    TypedAttribute element = dense.numbers().size() == 1 ? dense.get(0) : null;
    Operation op = value.definingOp();
    return element instanceof IntegerAttribute number
            && op != null
            && number.type() == IndexType.INDEX
        ? IndexType.stored(IndexType.sized(number, op))
        : element;
  }

  /** Returns true if the value is this integer, or a splat of it. */
  public static boolean is(Value value, long number) {
    return splatValue(value) instanceof IntegerAttribute integer
        && integer.is(integer.type().wrap(number));
  }

  /** Returns the value of a scalar integer constant if it fits in a long. */
  public static OptionalLong integer(Value value) {
    return value.constantValue() instanceof IntegerAttribute integer && integer.fitsInLong()
        ? OptionalLong.of(integer.value())
        : OptionalLong.empty();
  }

  public static boolean isPoison(Value value) {
    return value.constantValue() instanceof KeywordConstant constant
        && constant.keyword() == KeywordConstant.Keyword.POISON;
  }

  /** Throws unless the values have these types. The two strings are plural nouns for the error. */
  public static void requireTypes(
      Operation op, String what, List<? extends Value> values, String model, List<Type> types) {
    if (values.size() != types.size()) {
      throw VerifierException.ofType(
          op, "%s has %s " + what + ", but there are %s " + model, op, values.size(), types.size());
    }
    for (int index = 0; index < types.size(); index++) {
      if (!Type.same(values.get(index).type(), types.get(index))) {
        String mismatch = "the " + what + " of %s must match the " + model;
        String format = mismatch + ", but number %s has type %s and not %s";
        throw VerifierException.ofType(
            op, format, op, index, values.get(index).type(), types.get(index));
      }
    }
  }
}
