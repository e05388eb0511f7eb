package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on floating-point numbers. */
final class FloatOps {
  private static final int NO_NAN_OR_SIGN = Flags.BY_WORD.get("nnan") | Flags.BY_WORD.get("nsz");

  private static final DeclaredOp NEGATE =
      OpFamilies.unary(Declaration.of("arith.negf"), ArithDialect.FLOATS)
          .with(ArithDialect::fastMath)
          .format(" $operand" + ArithDialect.FAST_MATH_SYNTAX + "$attributes : type($operand)")
          .pure()
          .folds((op, context) -> negated(op.operand(0)))
          .means(FloatFunctions.of("fneg"))
          .folds(Elementwise.floats(operands -> -operands[0]))
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          NEGATE,
          binary("addf", Double::sum).is(Trait.COMMUTATIVE).folds(neutral(-0.0)).build(),
          binary("subf", (left, right) -> left - right).folds(neutral(0.0)).build(),
          binary("mulf", (left, right) -> left * right)
              .is(Trait.COMMUTATIVE)
              .folds(neutral(1))
              .folds(FloatOps::ofProductWithZero)
              .folds(FloatOps::ofNegations)
              .build(),
          binary("divf", (left, right) -> left / right)
              .folds(neutral(1))
              .folds(FloatOps::ofNegations)
              .build(),
          binary("remf", (left, right) -> left % right).build(),
          extreme("maximumf", Math::max, Double.NEGATIVE_INFINITY),
          extreme("minimumf", Math::min, Double.POSITIVE_INFINITY),
          extreme("maxnumf", Math::max, Double.NaN),
          extreme("minnumf", Math::min, Double.NaN));

  private FloatOps() {}

  /** LLVM has {@code fadd} for {@code addf}, and {@code maxnum} for {@code maxnumf}. */
  private static String llvmName(String name) {
    String stem = name.substring(0, name.length() - 1);
    return stem.length() == 3 ? "f" + stem : stem;
  }

  private static Declaration binary(String name, DoubleBinaryOperator function) {
    return OpFamilies.binary(Declaration.of("arith." + name), ArithDialect.FLOATS)
        .with(ArithDialect::fastMath)
        .format(" $lhs, $rhs" + ArithDialect.FAST_MATH_SYNTAX + "$attributes : type($lhs)")
        .pure()
        .folds(Elementwise.floats(operands -> function.applyAsDouble(operands[0], operands[1])))
        .means(FloatFunctions.of(llvmName(name)));
  }

  private static DeclaredOp extreme(String name, DoubleBinaryOperator function, double neutral) {
    return binary(name, function)
        .is(Trait.COMMUTATIVE)
        .folds((op, context) -> op.operand(0) == op.operand(1) ? op.operand(0) : null)
        .folds(neutral(neutral))
        .build();
  }

  /** Compares bits, so zeros of different signs differ; all NaNs are alike. */
  private static boolean is(Value value, double number) {
    return Values.uniform(value) instanceof FloatAttribute constant
        && Double.compare(constant.doubleValue(), number) == 0
        && (Double.isNaN(number)
            || constant.equals(FloatAttribute.nearest(constant.type(), number)));
  }

  private static Declaration.Folder neutral(double number) {
    return (op, context) -> is(op.operand(1), number) ? op.operand(0) : null;
  }

  private static @Nullable Value ofProductWithZero(Operation op, Context unused) {
    boolean isZero = is(op.operand(1), 0.0) || is(op.operand(1), -0.0);
    return isZero && (op.flags() & NO_NAN_OR_SIGN) == NO_NAN_OR_SIGN ? op.operand(1) : null;
  }

  private static @Nullable Value negated(Value value) {
    Operation negation = Values.definedBy(value, NEGATE);
    return negation == null ? null : negation.operand(0);
  }

  private static @Nullable Value ofNegations(Operation op, Context unused) {
    Value left = negated(op.operand(0));
    Value right = negated(op.operand(1));
    return left == null || right == null ? null : op.setOperands(left, right).result();
  }
}
