package dev.stride.core.dialect.index;

import dev.stride.core.dialect.arith.ComparisonOps;
import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.arith.IntegerIdentities;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Numbers;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Declares the {@code index} dialect. It leaves the width of {@code index} open, so a fold must be
 * right for both 32 and 64 bits, unless the data layout states a width other than 64.
 */
public final class IndexDialect {
  private static final EnumInfo PREDICATES =
      EnumInfo.of("index.cmp_predicate", ComparisonOps.INTEGER_PREDICATES).withNameInBrackets();

  private static final TypeConstraint CASTABLE =
      TypeConstraint.of("an integer or an index", IntegralType.class::isInstance);

  private static final DeclaredOp CONSTANT =
      constant("index.constant", AttrConstraints.INDEX, TypeConstraint.INDEX)
          .resultNames(op -> List.of("idx" + Ops.number(op, "value")))
          .build();
  private static final DeclaredOp BOOL_CONSTANT =
      constant("index.bool.constant", AttrConstraints.BOOLEAN, TypeConstraint.I1)
          .resultNames(op -> List.of(Ops.number(op, "value") == 0 ? "false" : "true"))
          .build();

  private static final List<DeclaredOp> OPS =
      List.of(
          CONSTANT,
          BOOL_CONSTANT,
          binary("add", IntegerOperator.ADD),
          binary("sub", IntegerOperator.SUB),
          binary("mul", IntegerOperator.MUL),
          binary("divs", IntegerOperator.SDIV),
          binary("divu", IntegerOperator.UDIV),
          binary("ceildivs", IntegerOperator.CEIL_SDIV),
          binary("ceildivu", IntegerOperator.CEIL_UDIV),
          binary("floordivs", IntegerOperator.FLOOR_SDIV),
          binary("rems", IntegerOperator.SREM),
          binary("remu", IntegerOperator.UREM),
          binary("maxs", IntegerOperator.SMAX),
          binary("maxu", IntegerOperator.UMAX),
          binary("mins", IntegerOperator.SMIN),
          binary("minu", IntegerOperator.UMIN),
          binary("shl", IntegerOperator.SHL),
          binary("shrs", IntegerOperator.ASHR),
          binary("shru", IntegerOperator.LSHR),
          binary("and", IntegerOperator.AND),
          binary("or", IntegerOperator.OR),
          binary("xor", IntegerOperator.XOR),
          cast("casts", IntegerAttribute::signedValue),
          cast("castu", IntegerAttribute::unsignedValue),
          Declaration.of("index.sizeof")
              .semantics(IndexDialect::sizeOf)
              .result("result", TypeConstraint.INDEX)
              .format("$attributes")
              .pure()
              .build(),
          Declaration.of("index.cmp")
              .attr("pred", PREDICATES.asWord())
              .operand("lhs", TypeConstraint.INDEX)
              .operand("rhs", TypeConstraint.INDEX)
              .result("result", TypeConstraint.I1)
              .format(" $pred($lhs, $rhs)$attributes")
              .pure()
              .folder(IndexDialect::foldCmp)
              .formula(op -> new Formula.Comparison(predicate(op), op.operand(0), op.operand(1)))
              .semantics((op, code) -> ComparisonSemantics.ofIntegers(op, predicate(op), code))
              .build());

  public static final Dialect DIALECT =
      new Dialect("index", OPS, List.of(PREDICATES), IndexDialect::constant);

  private IndexDialect() {}

  private static ICmpPredicate predicate(Operation comparison) {
    return ICmpPredicate.values()[((EnumAttribute) Ops.get(comparison, "pred")).value()];
  }

  private static Declaration constant(String name, AttrConstraint value, TypeConstraint type) {
    return Declaration.of(name)
        .attr("value", value)
        .result("result", type)
        .format("$attributes $value")
        .constantLike(op -> (TypedAttribute) Ops.get(op, "value"));
  }

  private static @Nullable Operation constant(Context context, TypedAttribute value) {
    DeclaredOp kind =
        value.type() == IndexType.INDEX
            ? CONSTANT
            : Types.isBoolean(value.type()) ? BOOL_CONSTANT : null;
    return kind == null || !(value instanceof IntegerAttribute)
        ? null
        : kind.newState(context).set("value", value).finish();
  }

  private static void sizeOf(Operation op, Assembler code) {
    int width = code.layout(op.result()).width();
    code.compute(op, (machine, in) -> Numbers.of(width, width));
  }

  /** Truncates a {@linkplain IndexType#sized sized} index to 32 bits if its width is open. */
  private static IntegerAttribute narrow(IntegerAttribute number) {
    return number.type() == IndexType.INDEX
        ? IntegerAttribute.of(IntegerType.I32, number.value())
        : number;
  }

  /** Returns a constant operand in its {@linkplain IndexType#sized sized} type, or null. */
  private static @Nullable IntegerAttribute numberOf(Value value, Operation op) {
    return value.constantValue() instanceof IntegerAttribute number
        ? IndexType.sized(number, op)
        : null;
  }

  private static @Nullable Value indexConstant(IntegerAttribute number, Context context) {
    IntegerAttribute stored = IndexType.stored(number);
    return stored == null ? null : context.constant(stored);
  }

  private static DeclaredOp binary(String name, IntegerOperator operator) {
    Declaration declaration =
        OpFamilies.binary(Declaration.of("index." + name), TypeConstraint.INDEX);
    IntegerIdentities.declare(declaration, operator)
        .format(" $lhs, $rhs$attributes")
        .speculatableIf(op -> !operator.isDivRem())
        .folder((op, context) -> foldConstants(op, op.operand(0), operator, context));
    if (operator.isCommutative()) {
      declaration.folder((op, context) -> reassociate(op, operator, context));
    }
    return declaration.build();
  }

  /** Folds {@code left} with the second operand if both widths agree on the result. */
  private static @Nullable Value foldConstants(
      Operation op, Value left, IntegerOperator operator, Context context) {
    IntegerAttribute first = numberOf(left, op);
    IntegerAttribute second = numberOf(op.operand(1), op);
    if (first == null || second == null) {
      return null;
    }
    IntegerAttribute wide = Elementwise.apply(operator, first, second);
    return wide != null
            && narrow(wide).equals(Elementwise.apply(operator, narrow(first), narrow(second)))
        ? indexConstant(wide, context)
        : null;
  }

  /** Folds {@code (a op c) op d} to {@code a op (c op d)} for constants c and d. */
  private static @Nullable Value reassociate(
      Operation op, IntegerOperator operator, Context context) {
    Operation first = Values.definedBy(op.operand(0), op.kind());
    Value both = first == null ? null : foldConstants(op, first.operand(1), operator, context);
    return first == null || both == null ? null : op.setOperands(first.operand(0), both).result();
  }

  private static @Nullable Value foldCmp(Operation op, Context context) {
    ICmpPredicate predicate = predicate(op);
    IntegerAttribute left = numberOf(op.operand(0), op);
    IntegerAttribute right = numberOf(op.operand(1), op);
    if (left != null && right != null) {
      boolean holds = predicate.holds(left, right);
      return holds == predicate.holds(narrow(left), narrow(right))
          ? context.constant(IntegerAttribute.of(holds))
          : null;
    }
    return op.operand(0) == op.operand(1)
        ? context.constant(IntegerAttribute.of(predicate.holds(0)))
        : null;
  }

  private static DeclaredOp cast(String name, Function<IntegerAttribute, BigInteger> extend) {
    return Declaration.of("index." + name)
        .operand("input", CASTABLE)
        .result("output", CASTABLE)
        .format(" $input$attributes : type($input) to type($output)")
        .verifyThat(
            op ->
                (op.operand(0).type() == IndexType.INDEX)
                    != (op.result().type() == IndexType.INDEX),
            "must convert between an integer and an index")
        .pure()
        .folder((op, context) -> foldCast(op, extend, context))
        .semantics(CastSemantics.resizing(name.equals("casts")))
        .formula(Formula.Resize.of(name.equals("casts")))
        .build();
  }

  private static @Nullable Value foldCast(
      Operation op, Function<IntegerAttribute, BigInteger> extend, Context context) {
    IntegralType type = (IntegralType) op.result().type();
    IntegerAttribute number = numberOf(op.operand(0), op);
    if (number == null || !Elementwise.isFoldable(type) || !Elementwise.isFoldable(number.type())) {
      return null;
    }
    IntegerAttribute result = IntegerAttribute.of(IndexType.sized(type, op), extend.apply(number));
    if (type == IndexType.INDEX) {
      return indexConstant(result, context);
    }
    return result.equals(IntegerAttribute.of(type, extend.apply(narrow(number))))
        ? context.constant(result)
        : null;
  }
}
