package dev.stride.core.rewrite.expand;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inserts operations before one place: LLVM's instructions, as LLVM IR or as MLIR's llvm dialect
 * has them. None has a flag.
 */
class Emitter {
  private static final List<BinaryOp> INTEGER_OPS =
      BinaryOp.ALL.stream().filter(kind -> kind.operator() != null).toList();

  final Rewriter rewriter;
  final Context ir;
  final Operation place;
  private final Dialect.@Nullable Constants constants;

  /** {@code constants} is null in LLVM IR, where a constant is no operation. */
  Emitter(Rewriter rewriter, Operation place, Dialect.@Nullable Constants constants) {
    this.rewriter = rewriter;
    this.ir = rewriter.context();
    this.place = place;
    this.constants = constants;
  }

  /** The type that numbers of a width are computed in. */
  IntegralType typeOf(int width) {
    return IntegerType.of(width);
  }

  final Value insert(Operation op) {
    rewriter.insertBefore(place, op.at(place));
    return op.result();
  }

  final Value emit(OpKind kind, Type type, Value... operands) {
    return insert(new Operation(ir, kind).setOperands(operands).addResult(ir, type));
  }

  final Value constant(int width, BigInteger number) {
    return constant(IntegerAttribute.of(typeOf(width), number));
  }

  final Value constant(TypedAttribute value) {
    return constants == null
        ? ir.constant(value)
        : insert(requireNonNull(constants.create(ir, value)));
  }

  Value binary(IntegerOperator operator, Value left, Value right) {
    return emit(
        INTEGER_OPS.stream().filter(kind -> kind.operator() == operator).findFirst().orElseThrow(),
        left.type(),
        left,
        right);
  }

  Value extreme(boolean greatest, boolean signed, Value left, Value right) {
    ICmpPredicate below = signed ? ICmpPredicate.SLT : ICmpPredicate.ULT;
    return select(compare(greatest ? below.swapped() : below, left, right), left, right);
  }

  Value compare(ICmpPredicate condition, Value left, Value right) {
    return insert(
        new Operation(ir, CompareOp.ICMP)
            .setOperands(left, right)
            .setProperties(condition)
            .addResult(ir, IntegerType.I1));
  }

  Value select(Value condition, Value whenTrue, Value whenFalse) {
    return emit(SelectOp.KIND, whenTrue.type(), condition, whenTrue, whenFalse);
  }

  /** A pointer stays as it is. */
  Value convert(Value value, Type type, boolean signed) {
    if (Type.same(value.type(), type)) {
      return value;
    } else if (type == IndexType.INDEX || value.type() == IndexType.INDEX) {
      // The llvm dialect has no cast for an index, which its functions may hold all the same.
      DeclaredOp cast = signed ? ConversionOps.INDEX_CAST : ConversionOps.UNSIGNED_INDEX_CAST;
      return insert(cast.draft(ir).operands(value).result(type).finish());
    }
    CastOp extension = signed ? CastOp.SEXT : CastOp.ZEXT;
    return emit(widthOf(type) < widthOf(value.type()) ? CastOp.TRUNC : extension, type, value);
  }

  final int widthOf(Type type) {
    return IndexType.sized((IntegralType) type, place).width();
  }

  final Value offset(Value pointer, Value bytes) {
    return step(
        IntegerType.I8, pointer, convert(bytes, IntegerType.of(widthOf(bytes.type())), true));
  }

  private Value step(Type element, Value pointer, Value index) {
    return insert(
        new Operation(ir, GetElementPtrOp.KIND)
            .setOperands(pointer, index)
            .setProperties(new GetElementPtrOp.Indexing(element, ""))
            .addResult(ir, pointer.type()));
  }

  final Value address(Value pointer, int width) {
    return convert(emit(CastOp.PTRTOINT, IntegerType.of(width), pointer), typeOf(width), false);
  }

  final Value freeze(Value value) {
    return emit(UnaryOp.FREEZE, value.type(), value);
  }

  /** The size of the least scalable vector, which needs no intrinsic to be declared. */
  final Value vectorScale(int width) {
    Value start = constant(Constants.zero(ir, PointerType.DEFAULT).value());
    return address(
        step(new VectorType(1, true, IntegerType.I8), start, constant(width, BigInteger.ONE)),
        width);
  }
}
