package dev.stride.core.transform.simplify;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.Poison;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.instruction.VectorOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Simplifies floating-point arithmetic, casts, aggregates, vector lanes and intrinsics. */
record ValueRules(Context context, DataLayout layout) {
  private static final int NO_SIGNED_ZERO = Flags.BY_WORD.get("nsz");
  private static final int NO_NAN = Flags.BY_WORD.get("nnan");

  /** How many insertions an extraction looks through. */
  private static final int MAX_CHAIN_LENGTH = 16;

  private static boolean is(Value value, double number) {
    Value scalar = value.constantValue() instanceof SplatConstant splat ? splat.element() : value;
    if (scalar.constantValue() instanceof FloatAttribute constant) {
      return constant.type() != FloatType.PPC_FP128
          && constant.equals(FloatAttribute.nearest(constant.type(), number));
    }
    return Constants.isZero(value) && Double.doubleToRawLongBits(number) == 0;
  }

  static @Nullable Value ofFloats(Operation op) {
    Value simpler = ofFloats(op, op.operand(0), op.operand(1));
    return simpler == null && ((BinaryOp) op.kind()).isCommutative()
        ? ofFloats(op, op.operand(1), op.operand(0))
        : simpler;
  }

  private static @Nullable Value ofFloats(Operation op, Value left, Value right) {
    boolean isZero = is(right, 0.0) || is(right, -0.0);
    if (op.kind() == BinaryOp.FADD || op.kind() == BinaryOp.FSUB) {
      return is(right, op.kind() == BinaryOp.FADD ? -0.0 : 0.0)
              || (isZero && op.hasFlag(NO_SIGNED_ZERO))
          ? left
          : null;
    } else if (op.kind() == BinaryOp.FMUL
        && isZero
        && op.hasFlag(NO_SIGNED_ZERO)
        && op.hasFlag(NO_NAN)) {
      return right;
    }
    return op.kind() != BinaryOp.FREM && is(right, 1) ? left : null;
  }

  static @Nullable Value ofUnary(Operation op) {
    Operation inner = Values.definedBy(op.operand(0), op.kind());
    if (op.kind() == UnaryOp.FREEZE) {
      return Poison.isKnownNotPoison(op.operand(0)) ? op.operand(0) : null;
    }
    return inner == null ? null : inner.operand(0);
  }

  /** Folds a round trip of casts, except from a pointer to an integer, which loses provenance. */
  @Nullable Value ofCast(Operation op) {
    Operation first = op.operand(0).definingOp();
    OpKind kind = op.kind();
    if (Type.same(op.operand(0).type(), op.result().type())) {
      return op.operand(0);
    } else if (first == null
        || !(first.kind() instanceof CastOp)
        || !Type.same(first.operand(0).type(), op.result().type())) {
      return null;
    }
    boolean undoes =
        kind == CastOp.TRUNC
            ? first.kind() == CastOp.ZEXT || first.kind() == CastOp.SEXT
            : (kind == CastOp.ZEXT || kind == CastOp.SEXT)
                ? first.kind() == CastOp.TRUNC
                    && first.hasFlag(kind == CastOp.ZEXT ? Flags.NUW : Flags.NSW)
                : kind == CastOp.PTRTOINT
                    ? first.kind() == CastOp.INTTOPTR
                        && layout.isKnown()
                        && layout.sizeInBits(first.result().type())
                            >= layout.sizeInBits(op.result().type())
                    : kind == CastOp.BITCAST && first.kind() == kind;
    return undoes ? first.operand(0) : null;
  }

  private static List<Long> path(Operation op) {
    return ((AggregateOp.MemberPath) op.properties()).indices();
  }

  @Nullable Value ofExtractValue(Operation op) {
    List<Long> path = path(op);
    Value base = op.operand(0);
    for (int step = 0; step < MAX_CHAIN_LENGTH; step++) {
      Operation insertion = Values.definedBy(base, AggregateOp.INSERT);
      if (insertion == null) {
        return constantMember(base, path, op.result().type());
      }
      int shared = Math.min(path.size(), path(insertion).size());
      if (path.subList(0, shared).equals(path(insertion).subList(0, shared))) {
        return path.equals(path(insertion)) ? insertion.operand(1) : null;
      }
      base = insertion.operand(0);
    }
    return null;
  }

  private @Nullable Value constantMember(Value base, List<Long> path, Type type) {
    if (path.isEmpty()) {
      return base;
    } else if (base.constantValue() instanceof ConstantAggregate aggregate) {
      return constantMember(
          aggregate.elements().get(path.get(0).intValue()), path.subList(1, path.size()), type);
    }
    return Constants.isUndef(base) ? Constants.undef(context, type) : null;
  }

  /** Folds an {@code insertvalue} of poison, or of a member extracted from the same position. */
  static @Nullable Value ofInsertValue(Operation op) {
    Operation extraction = Values.definedBy(op.operand(1), AggregateOp.EXTRACT);
    if (Constants.isPoison(op.operand(1))) {
      return op.operand(0);
    } else if (extraction == null
        || !path(extraction).equals(path(op))
        || !Type.same(extraction.operand(0).type(), op.result().type())) {
      return null;
    }
    return op.operand(0) == extraction.operand(0) || Constants.isPoison(op.operand(0))
        ? extraction.operand(0)
        : null;
  }

  static @Nullable Value ofExtractElement(Operation op) {
    Value vector = op.operand(0);
    OptionalLong lane = Values.integer(op.operand(1));
    for (int step = 0; step < MAX_CHAIN_LENGTH; step++) {
      Operation insertion = Values.definedBy(vector, VectorOp.INSERT);
      if (insertion == null || insertion.operand(2) == op.operand(1)) {
        return insertion == null ? null : insertion.operand(1);
      }
      OptionalLong other = Values.integer(insertion.operand(2));
      if (lane.orElse(-1) < 0 || other.orElse(-1) < 0 || lane.equals(other)) {
        return null;
      }
      vector = insertion.operand(0);
    }
    return null;
  }

  static @Nullable Value ofIntrinsic(Operation call, Intrinsic intrinsic) {
    return switch (intrinsic.name()) {
      case "smax", "smin", "umax", "umin" ->
          Calls.argument(call, 0) == Calls.argument(call, 1) ? Calls.argument(call, 0) : null;
      case "fabs", "floor", "ceil", "trunc", "round", "roundeven" ->
          innerCall(call, intrinsic) == null ? null : Calls.argument(call, 0);
      case "bswap", "bitreverse" -> {
        Operation inner = innerCall(call, intrinsic);
        yield inner == null ? null : Calls.argument(inner, 0);
      }
      default -> null;
    };
  }

  private static @Nullable Operation innerCall(Operation call, Intrinsic intrinsic) {
    Operation inner = Calls.argument(call, 0).definingOp();
    return inner != null && Calls.intrinsic(inner) == intrinsic ? inner : null;
  }
}
