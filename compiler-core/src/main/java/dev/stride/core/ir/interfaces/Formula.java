package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.math.IntegerOperator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Describes, for any dialect, how an operation computes its one result from integers and pointers.
 * The flags of a formula are bits of {@link Operation#flags}.
 */
public sealed interface Formula {
  /** Implemented by op kinds that may have a formula. It returns null for an op without one. */
  @FunctionalInterface
  interface Source {
    @Nullable Formula formula(Operation op);
  }

  /** Returns the values that the result is computed from. */
  List<Value> inputs();

  /** A binary operator on two integers. */
  record Binary(IntegerOperator operator, Value left, Value right, int flags) implements Formula {
    public static Source of(IntegerOperator operator) {
      return op -> new Binary(operator, op.operand(0), op.operand(1), op.flags());
    }

    @Override
    public List<Value> inputs() {
      return List.of(left, right);
    }
  }

  /** The operand, truncated or extended to the width of the result if that differs. */
  record Resize(Value operand, boolean signed) implements Formula {
    public static Source of(boolean signed) {
      return op -> new Resize(op.operand(0), signed);
    }

    @Override
    public List<Value> inputs() {
      return List.of(operand);
    }
  }

  /** A comparison of two integers or pointers. */
  record Comparison(ICmpPredicate predicate, Value left, Value right) implements Formula {
    @Override
    public List<Value> inputs() {
      return List.of(left, right);
    }
  }

  /** One of two values, chosen by a condition. The other one may be poison. */
  record Select(Value condition, Value whenTrue, Value whenFalse) implements Formula {
    public static Select of(Operation op) {
      return new Select(op.operand(0), op.operand(1), op.operand(2));
    }

    @Override
    public List<Value> inputs() {
      return List.of(condition, whenTrue, whenFalse);
    }
  }

  /** A {@code getelementptr}: a pointer, and then indices into the type {@code source}. */
  record GEP(Type source, List<Value> inputs, int flags) implements Formula {}

  /** The signed maximum or minimum of the results of an affine map. */
  record MinMax(AffineValueMap applied, boolean isMax) implements Formula {
    /** Returns the formula whose only result is the value itself. */
    public static MinMax of(Value value) {
      AffineMap identity = new AffineMap(1, 0, List.of(new AffineExpression.Dimension(0)));
      return new MinMax(new AffineValueMap(identity, List.of(value)), true);
    }

    @Override
    public List<Value> inputs() {
      return applied.operands();
    }
  }

  /** A call of a {@link Primitive} function. */
  record Application(Primitive function, List<Value> inputs) implements Formula {}

  /** The functions, mostly LLVM intrinsics, that have no formula of their own. */
  enum Primitive {
    PTR_TO_INT,
    ABS,
    UADD_SAT,
    USUB_SAT,
    VSCALE,
    /** A count of bits: {@code ctlz}, {@code cttz} or {@code ctpop}. */
    BIT_COUNT
  }

  /** Returns the formula of the op that defines a value, or null if there is none. */
  static @Nullable Formula of(Value value) {
    Operation op = value.definingOp();
    return (op != null && op.kind() instanceof Source source) ? source.formula(op) : null;
  }

  /** Returns the formula of an intrinsic, named without {@code llvm.} and types, or null. */
  static @Nullable Formula ofIntrinsic(String name, List<Value> arguments) {
    Function<IntegerOperator, Formula> binary =
        operator -> new Binary(operator, arguments.get(0), arguments.get(1), 0);
    return switch (name) {
      case "smax" -> binary.apply(IntegerOperator.SMAX);
      case "smin" -> binary.apply(IntegerOperator.SMIN);
      case "umax" -> binary.apply(IntegerOperator.UMAX);
      case "umin" -> binary.apply(IntegerOperator.UMIN);
      case "abs" -> new Application(Primitive.ABS, arguments.subList(0, 1));
      case "uadd.sat" -> new Application(Primitive.UADD_SAT, arguments);
      case "usub.sat" -> new Application(Primitive.USUB_SAT, arguments);
      case "vscale" -> new Application(Primitive.VSCALE, List.of());
      case "ctlz", "cttz", "ctpop" -> new Application(Primitive.BIT_COUNT, arguments.subList(0, 1));
      default -> null;
    };
  }
}
