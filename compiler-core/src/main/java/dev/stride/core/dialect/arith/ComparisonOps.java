package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Declares {@code cmpi}, {@code cmpf} and {@code select}. Predicates are stored as ordinals. */
public final class ComparisonOps {
  public static final String INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge";

  /** Lists the float predicates between {@code false} and {@code true}, in order. */
  public static final String FLOAT_PREDICATES =
      "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno";

  static final DeclaredOp CMPI =
      comparison("arith.cmpi", ArithDialect.INTEGERS, INTEGER_PREDICATES, "")
          .folder(ComparisonOps::foldCmpI)
          .formula(op -> new Formula.Comparison(predicate(op), op.operand(0), op.operand(1)))
          .semantics((op, code) -> ComparisonSemantics.ofIntegers(op, predicate(op), code))
          .build();

  public static final DeclaredOp SELECT =
      Declaration.of("arith.select")
          .traits(Trait.SELECT)
          .operand(
              "condition",
              TypeConstraint.of(
                  "i1, or a vector or tensor of i1", type -> Types.isBoolean(type.scalar())))
          .operand("whenTrue", TypeConstraint.ANY)
          .operand("whenFalse", TypeConstraint.sameAs("whenTrue"))
          .result("result", TypeConstraint.sameAs("whenTrue"))
          .custom("types", ComparisonOps::readSelectTypes, ComparisonOps::printSelectTypes)
          .format(" $condition, $whenTrue, $whenFalse$attributes : $types")
          .verifyThat(
              ComparisonOps::hasFittingCondition, "needs one condition, or one for each element")
          .pure()
          .folder(SelectFolds::foldToOperand)
          .folder(SelectFolds::simplify)
          .semantics(Lanes::select)
          .formula(Formula.Select::of)
          .build();

  public static final DeclaredOp CMPF =
      comparison(
              "arith.cmpf",
              ArithDialect.FLOATS,
              "false " + FLOAT_PREDICATES + " true",
              ArithDialect.FAST_MATH_SYNTAX)
          .with(ArithDialect::fastMath)
          .folder(ComparisonOps::foldCmpF)
          .folder(CmpFIntToFPFold::fold)
          .semantics((op, code) -> ComparisonSemantics.ofFloats(op, floatPredicate(op), code))
          .build();

  static final List<DeclaredOp> ALL = List.of(CMPI, SELECT, CMPF);

  private ComparisonOps() {}

  private static Declaration comparison(
      String name, TypeConstraint operands, String predicates, String flags) {
    return Declaration.of(name)
        .attr("predicate", EnumInfo.of("", predicates).asInteger(IntegerType.I64))
        .operand("lhs", operands)
        .operand("rhs", TypeConstraint.sameAs("lhs"))
        .result("result", TypeConstraint.i1Like("lhs"))
        .format(" $predicate, $lhs, $rhs" + flags + "$attributes : type($lhs)")
        .pure();
  }

  private static boolean hasFittingCondition(Operation select) {
    Type type = select.operand(0).type();
    return Types.isBoolean(type)
        || type.equals(ShapedType.like(select.result().type(), IntegerType.I1));
  }

  private static void readSelectTypes(OpAsmParser in, OperationState state) {
    Type first = in.type();
    boolean both = in.accept(',');
    state
        .type("condition", both ? first : IntegerType.I1)
        .type("whenTrue", both ? in.type() : first);
  }

  private static void printSelectTypes(Operation op, OpAsmPrinter out) {
    if (!Types.isBoolean(op.operand(0).type())) {
      out.type(op.operand(0).type()).text(", ");
    }
    out.type(op.result().type());
  }

  static ICmpPredicate predicate(Operation comparison) {
    return ICmpPredicate.values()[(int) Ops.number(comparison, "predicate")];
  }

  static FCmpPredicate floatPredicate(Operation comparison) {
    return FCmpPredicate.values()[(int) Ops.number(comparison, "predicate")];
  }

  /** Returns the result of a detached {@code cmpi} at the location of {@code model}. */
  static Value compare(
      Context context, Operation model, ICmpPredicate predicate, Value left, Value right) {
    Attribute ordinal = IntegerAttribute.of(IntegerType.I64, predicate.ordinal());
    OperationState state = CMPI.newState(context).at(model).set("predicate", ordinal);
    return state.operands(left, right).finish().result();
  }

  private static @Nullable Value foldCmpI(Operation op, Context context) {
    ICmpPredicate predicate = predicate(op);
    Value left = op.operand(0);
    Value right = op.operand(1);
    if (left == right) {
      return Elementwise.splat(context, op.result().type(), predicate.holds(0) ? 1 : 0);
    } else if (left.constantValue() != null && right.constantValue() == null) {
      Ops.set(op, "predicate", IntegerAttribute.of(IntegerType.I64, predicate.swapped().ordinal()));
      return op.setOperands(right, left).result();
    }
    Value folded = Elementwise.fold(op, context, in -> evaluate(predicate, in));
    return folded != null || !predicate.isEquality()
        ? folded
        : foldEquality(op, predicate == ICmpPredicate.EQ);
  }

  private static IntegerAttribute evaluate(ICmpPredicate predicate, List<TypedAttribute> in) {
    return IntegerAttribute.of(
        predicate.holds((IntegerAttribute) in.get(0), (IntegerAttribute) in.get(1)));
  }

  private static @Nullable Value foldEquality(Operation op, boolean equal) {
    Value left = op.operand(0);
    Value narrow = Objects.requireNonNullElse(ConversionOps.beforeExtension(left), left);
    // For a boolean b, b != 0 and ext(b) != 0 are b, and so is b == true.
    if (Type.same(narrow.type(), op.result().type())
        && (equal ? narrow == left && Values.is(op.operand(1), 1) : Values.is(op.operand(1), 0))) {
      return narrow;
    }
    List<Value> both = ConversionOps.beforeSameExtension(op);
    return both.isEmpty() ? null : op.setOperands(both).result();
  }

  private static @Nullable Value foldCmpF(Operation op, Context context) {
    FCmpPredicate predicate = floatPredicate(op);
    if (((FloatType) op.operand(0).type().scalar()).width() > Long.SIZE) {
      return null;
    }
    for (Value operand : op.operands()) {
      if (Values.splatValue(operand) instanceof FloatAttribute number
          && Double.isNaN(number.doubleValue())) {
        return Elementwise.splat(
            context, op.result().type(), predicate.holds(Double.NaN, 0) ? 1 : 0);
      }
    }
    return Elementwise.fold(
        op, context, in -> IntegerAttribute.of(predicate.holds(toDouble(in, 0), toDouble(in, 1))));
  }

  private static double toDouble(List<TypedAttribute> numbers, int index) {
    return ((FloatAttribute) numbers.get(index)).doubleValue();
  }
}
