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

/** Declares and folds the floating-point arithmetic of {@code arith}. */
final class FloatOps {
  private static final int NO_NAN_OR_SIGN = Flags.BY_WORD.get("nnan") | Flags.BY_WORD.get("nsz");

  private static final DeclaredOp NEGF =
      OpFamilies.unary(Declaration.of("arith.negf"), ArithDialect.FLOATS)
          .with(ArithDialect::fastMath)
          .format(" $operand" + ArithDialect.FAST_MATH_SYNTAX + "$attributes : type($operand)")
          .pure()
          .folder((op, context) -> negated(op.operand(0)))
          .semantics(FloatFunctions.of("fneg"))
          .folder(Elementwise.floats(operands -> -operands[0]))
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          NEGF,
          binary("addf", Double::sum).traits(Trait.COMMUTATIVE).folder(identity(-0.0)).build(),
          binary("subf", (left, right) -> left - right).folder(identity(0.0)).build(),
          binary("mulf", (left, right) -> left * right)
              .traits(Trait.COMMUTATIVE)
              .folder(identity(1))
              .folder(FloatOps::foldMulByZero)
              .folder(FloatOps::foldNegations)
              .build(),
          binary("divf", (left, right) -> left / right)
              .folder(identity(1))
              .folder(FloatOps::foldNegations)
              .build(),
          binary("remf", (left, right) -> left % right).build(),
          minMax("maximumf", Math::max, Double.NEGATIVE_INFINITY),
          minMax("minimumf", Math::min, Double.POSITIVE_INFINITY),
          minMax("maxnumf", Math::max, Double.NaN),
          minMax("minnumf", Math::min, Double.NaN));

  private FloatOps() {}

  /** Returns LLVM's name: {@code fadd} for {@code addf}, {@code maxnum} for {@code maxnumf}. */
  private static String llvmName(String name) {
    String stem = name.substring(0, name.length() - 1);
    return stem.length() == 3 ? "f" + stem : stem;
  }

  private static Declaration binary(String name, DoubleBinaryOperator function) {
    return OpFamilies.binary(Declaration.of("arith." + name), ArithDialect.FLOATS)
        .with(ArithDialect::fastMath)
        .format(" $lhs, $rhs" + ArithDialect.FAST_MATH_SYNTAX + "$attributes : type($lhs)")
        .pure()
        .folder(Elementwise.floats(operands -> function.applyAsDouble(operands[0], operands[1])))
        .semantics(FloatFunctions.of(llvmName(name)));
  }

  private static DeclaredOp minMax(String name, DoubleBinaryOperator function, double identity) {
    return binary(name, function)
        .traits(Trait.COMMUTATIVE)
        .folder((op, context) -> op.operand(0) == op.operand(1) ? op.operand(0) : null)
        .folder(identity(identity))
        .build();
  }

  /** Returns true if the value is this constant. Signed zeros differ, and all NaNs are equal. */
  private static boolean is(Value value, double number) {
    return Values.splatValue(value) instanceof FloatAttribute constant
        && Double.compare(constant.doubleValue(), number) == 0
        && (Double.isNaN(number)
            || constant.equals(FloatAttribute.nearest(constant.type(), number)));
  }

  private static Declaration.Folder identity(double number) {
    return (op, context) -> is(op.operand(1), number) ? op.operand(0) : null;
  }

  private static @Nullable Value foldMulByZero(Operation op, Context unused) {
    boolean isZero = is(op.operand(1), 0.0) || is(op.operand(1), -0.0);
    return isZero && (op.flags() & NO_NAN_OR_SIGN) == NO_NAN_OR_SIGN ? op.operand(1) : null;
  }

  private static @Nullable Value negated(Value value) {
    Operation negation = Values.definedBy(value, NEGF);
    return negation == null ? null : negation.operand(0);
  }

  private static @Nullable Value foldNegations(Operation op, Context unused) {
    Value left = negated(op.operand(0));
    Value right = negated(op.operand(1));
    return left == null || right == null ? null : op.setOperands(left, right).result();
  }
}
