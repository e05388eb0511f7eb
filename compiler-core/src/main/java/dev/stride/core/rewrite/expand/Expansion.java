package dev.stride.core.rewrite.expand;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.OpBuilder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Expands SCEVs at one insertion point, and reuses the value of each that it has expanded. */
final class Expansion {
  final OpBuilder builder;
  private final Operation place;
  private final boolean prefersIndex;
  private final SCEVExpander expander;
  private final SCEVFactory factory;
  private final Map<SCEV, Value> values = new HashMap<>();

  Expansion(SCEVExpander expander, Operation place, boolean prefersIndex) {
    this.expander = expander;
    this.factory = expander.factory;
    this.builder = new OpBuilder(expander.rewriter, expander.style).before(place);
    this.place = place;
    this.prefersIndex = prefersIndex && expander.style == OpBuilder.Style.ARITH;
  }

  /** Returns the type to compute in: {@code index} if it is preferred, and its constants fit. */
  IntegralType typeOf(int width) {
    return prefersIndex && width == widthOf(IndexType.INDEX) && width <= IndexType.INDEX.width()
        ? IndexType.INDEX
        : IntegerType.of(width);
  }

  private Value cast(Value value, int width) {
    return builder.intCast(value, typeOf(width), true);
  }

  private Value constant(int width, int number) {
    return of(factory.constant(width, number));
  }

  private int widthOf(Type type) {
    return IndexType.sized((IntegralType) type, place).width();
  }

  Value of(SCEV expression) {
    Value value = values.get(expression);
    if (value == null) {
      value = compute(expression);
      value = expression.isPointer() ? value : cast(value, expression.width());
      values.put(expression, value);
    }
    return value;
  }

  /** Expands a cast's operand. An {@code index} stays one, so that a single cast resizes it. */
  private Value castOperand(SCEV operand) {
    return operand.is(Kind.UNKNOWN) ? operand.value() : of(operand);
  }

  private Value compute(SCEV expression) {
    int width = expression.width();
    return switch (expression.kind()) {
      case CONSTANT -> builder.integer(typeOf(width), expression.number());
      case VSCALE -> vscale(width);
      case UNKNOWN -> expression.value();
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND ->
          builder.intCast(
              castOperand(expression.operand(0)), typeOf(width), expression.kind().isSigned());
      case PTR_TO_INT -> ptrToInt(of(expression.operand(0)), width);
      case FREEZE -> builder.freeze(of(expression.operand(0)));
      case ADD -> expression.isPointer() ? pointer(expression) : sum(expression.operands());
      case MUL -> product(expression);
      case UDIV -> quotient(expression.operand(0), expression.operand(1));
      case ADD_REC -> expander.addRecs.expand(expression, this);
      case SELECT -> select(expression, of(expression.operand(1)), constant(width, 0));
      case UMIN_SEQ -> sequentialUMin(expression.operands());
      default -> minMax(expression.kind(), expression.operands());
    };
  }

  private Value ptrToInt(Value pointer, int width) {
    Value address = builder.create(CastOp.PTRTOINT, IntegerType.of(width), pointer);
    return builder.intCast(address, typeOf(width), false);
  }

  private Value ptrAdd(Value pointer, Value bytes) {
    Value offset = builder.intCast(bytes, IntegerType.of(widthOf(bytes.type())), true);
    return builder.gep(pointer, IntegerType.I8, offset, 0);
  }

  /** Computes the size of {@code <vscale x 1 x i8>}, which needs no intrinsic to be declared. */
  private Value vscale(int width) {
    Value start = builder.constant(Constants.zero(builder.ir, PointerType.DEFAULT).value());
    Value one = builder.integer(typeOf(width), BigInteger.ONE);
    return ptrToInt(builder.gep(start, new VectorType(1, true, IntegerType.I8), one, 0), width);
  }

  private Value minMax(Kind kind, List<SCEV> operands) {
    return combine(
        operands, (left, right) -> builder.minMax(kind.isMax(), kind.isSigned(), left, right));
  }

  private Value combine(List<SCEV> operands, BinaryOperator<Value> operator) {
    Value total = of(operands.get(operands.size() - 1));
    for (int index = operands.size() - 2; index >= 0; index--) {
      total = operator.apply(total, of(operands.get(index)));
    }
    return total;
  }

  private static boolean isNegation(SCEV expression) {
    return expression.isScaled() && expression.operand(0).isConstant(-1);
  }

  private Value sum(List<SCEV> addends) {
    List<SCEV> added = addends.stream().filter(addend -> !isNegation(addend)).toList();
    Value total =
        added.isEmpty()
            ? constant(addends.get(0).width(), 0)
            : combine(added, (left, right) -> builder.binary(IntegerOperator.ADD, left, right));
    for (SCEV addend : addends) {
      if (isNegation(addend)) {
        Value subtrahend = multiply(addend.operands().subList(1, addend.operands().size()));
        total = builder.binary(IntegerOperator.SUB, total, subtrahend);
      }
    }
    return total;
  }

  private Value product(SCEV product) {
    return isNegation(product) ? sum(List.of(product)) : multiply(product.operands());
  }

  private Value multiply(List<SCEV> factors) {
    return combine(factors, (left, right) -> builder.binary(IntegerOperator.MUL, left, right));
  }

  /** Expands a udiv. A divisor that may be poison is frozen, and one that may be 0 becomes 1. */
  private Value quotient(SCEV dividend, SCEV divisor) {
    int width = divisor.width();
    if (divisor.isConstant() && divisor.number(false).bitCount() == 1) {
      int log2 = divisor.number().getLowestSetBit();
      return builder.binary(IntegerOperator.LSHR, of(dividend), constant(width, log2));
    }
    Value safe = divisor.isConstant() ? null : expander.usedDivisor(divisor, place);
    if (safe == null) {
      boolean isDefined = expander.isDefined(divisor);
      safe = isDefined ? of(divisor) : builder.freeze(of(divisor));
      if (!isDefined || !factory.range(divisor, false).isPositive()) {
        safe = builder.minMax(true, false, safe, constant(width, 1));
      }
    }
    return builder.binary(IntegerOperator.UDIV, of(dividend), cast(safe, width));
  }

  Value isZero(Value value) {
    Value zero = builder.intCast(constant(widthOf(value.type()), 0), value.type(), true);
    return builder.icmp(ICmpPredicate.EQ, value, zero);
  }

  private Value sequentialUMin(List<SCEV> operands) {
    Value zero = constant(operands.get(0).width(), 0);
    return combine(
        operands,
        (later, earlier) ->
            operands.get(0).width() == 1
                ? builder.select(earlier, later, zero)
                : builder.select(
                    isZero(earlier), zero, builder.minMax(false, false, earlier, later)));
  }

  private Value select(SCEV select, Value chosen, Value otherwise) {
    Value condition = of(select.operand(0));
    return select.isNegated()
        ? builder.select(condition, otherwise, chosen)
        : builder.select(condition, chosen, otherwise);
  }

  /**
   * Expands a pointer sum. Selected offsets become selects of pointers again, starting from the
   * base plus the constant. Those with a variable offset come first.
   */
  private Value pointer(SCEV sum) {
    List<SCEV> anchor = new ArrayList<>();
    List<SCEV> selects = new ArrayList<>();
    List<SCEV> rest = new ArrayList<>();
    for (SCEV addend : sum.operands()) {
      boolean isAnchor = addend.isPointer() || addend.isConstant();
      (isAnchor ? anchor : addend.is(Kind.SELECT) ? selects : rest).add(addend);
    }
    if (selects.isEmpty()) {
      List<SCEV> offsets = sum.operands().stream().filter(addend -> !addend.isPointer()).toList();
      return ptrAdd(
          of(sum.operands().stream().filter(SCEV::isPointer).findFirst().orElseThrow()),
          sum(offsets));
    }
    selects.sort(Comparator.comparing(select -> select.operand(1).isConstant()));
    SCEV first = factory.addExpr(anchor);
    Value total =
        select(selects.get(0), of(factory.addExpr(first, selects.get(0).operand(1))), of(first));
    for (SCEV select : selects.subList(1, selects.size())) {
      total = select(select, ptrAdd(total, of(select.operand(1))), total);
    }
    return rest.isEmpty() ? total : ptrAdd(total, sum(rest));
  }

  Value add(Value value, SCEV addend) {
    if (addend.isConstant(0)) {
      return value;
    }
    return value.type() instanceof PointerType
        ? ptrAdd(value, of(addend))
        : builder.binary(IntegerOperator.ADD, cast(value, addend.width()), of(addend));
  }
}
