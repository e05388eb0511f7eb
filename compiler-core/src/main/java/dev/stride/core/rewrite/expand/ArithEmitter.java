package dev.stride.core.rewrite.expand;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.Rewriter;
import java.util.Map;

/** Computes integers with {@code arith}, for MLIR outside {@code llvm.func}. */
final class ArithEmitter extends Emitter {
  private static final Map<IntegerOperator, String> NAMES =
      Map.of(
          IntegerOperator.ADD, "addi",
          IntegerOperator.SUBTRACT, "subi",
          IntegerOperator.MULTIPLY, "muli",
          IntegerOperator.UNSIGNED_DIVIDE, "divui",
          IntegerOperator.UNSIGNED_SHIFT_RIGHT, "shrui");

  private final boolean prefersIndex;

  /**
   * If it prefers {@code index}, numbers of that width are computed in it, provided that its
   * constants can hold them.
   */
  ArithEmitter(Rewriter rewriter, Operation place, boolean prefersIndex) {
    super(rewriter, place, ArithDialect::constant);
    this.prefersIndex = prefersIndex;
  }

  @Override
  IntegralType typeOf(int width) {
    return (prefersIndex && width == widthOf(IndexType.INDEX) && width <= IndexType.INDEX.width())
        ? IndexType.INDEX
        : super.typeOf(width);
  }

  private OperationState draft(String name, Value... operands) {
    return requireNonNull(Dialects.findOp("arith." + name)).draft(ir).operands(operands);
  }

  @Override
  Value binary(IntegerOperator operator, Value left, Value right) {
    return insert(draft(requireNonNull(NAMES.get(operator)), left, right).finish());
  }

  @Override
  Value extreme(boolean greatest, boolean signed, Value left, Value right) {
    return left.type() instanceof PointerType
        ? super.extreme(greatest, signed, left, right)
        : insert(draft((greatest ? "max" : "min") + (signed ? "si" : "ui"), left, right).finish());
  }

  @Override
  Value compare(ICmpPredicate condition, Value left, Value right) {
    if (left.type() instanceof PointerType) {
      return super.compare(condition, left, right);
    }
    return insert(
        draft("cmpi", left, right)
            .set("predicate", IntegerAttribute.of(IntegerType.I64, condition.ordinal()))
            .finish());
  }

  @Override
  Value select(Value condition, Value whenTrue, Value whenFalse) {
    return insert(draft("select", condition, whenTrue, whenFalse).finish());
  }

  @Override
  Value convert(Value value, Type type, boolean signed) {
    if (Type.same(value.type(), type)
        || type == IndexType.INDEX
        || value.type() == IndexType.INDEX) {
      return super.convert(value, type, signed);
    }
    String name = widthOf(type) < widthOf(value.type()) ? "trunci" : signed ? "extsi" : "extui";

    return insert(draft(name, value).result(type).finish());
  }
}
