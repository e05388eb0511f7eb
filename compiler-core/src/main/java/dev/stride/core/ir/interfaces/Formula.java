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
 * How an operation computes its one result from integers and pointers, whatever its dialect.
 * Analyses ask for this, and not for names. Flags are those of {@link Operation#flags}.
 */
public sealed interface Formula {
  /** Implemented by the kinds of operation that may have a formula. */
  @FunctionalInterface
  interface Source {
    @Nullable Formula formula(Operation op);
  }

  /** The values that it is computed from. */
  List<Value> inputs();

  /** Two integers and an operator. */
  record Binary(IntegerOperator operator, Value left, Value right, int flags) implements Formula {
    public static Source of(IntegerOperator operator) {
      return op -> new Binary(operator, op.operand(0), op.operand(1), op.flags());
    }

    @Override
    public List<Value> inputs() {
      return List.of(left, right);
    }
  }

  /** An operand, truncated or extended to the result's width; or just the operand. */
  record Resize(Value operand, boolean signed) implements Formula {
    public static Source of(boolean signed) {
      return op -> new Resize(op.operand(0), signed);
    }

    @Override
    public List<Value> inputs() {
      return List.of(operand);
    }
  }

  /** A truth about two integers or pointers. */
  record Comparison(ICmpPredicate condition, Value left, Value right) implements Formula {
    @Override
    public List<Value> inputs() {
      return List.of(left, right);
    }
  }

  /** One of two values. The other may be poison. */
  record Select(Value condition, Value whenTrue, Value whenFalse) implements Formula {
    public static Select of(Operation op) {
      return new Select(op.operand(0), op.operand(1), op.operand(2));
    }

    @Override
    public List<Value> inputs() {
      return List.of(condition, whenTrue, whenFalse);
    }
  }

  /** A pointer and indices into the type {@code source}, as in {@code getelementptr}. */
  record GEP(Type source, List<Value> inputs, int flags) implements Formula {}

  /** The greatest or the least result of an affine map, as signed numbers. */
  record MinMax(AffineValueMap applied, boolean greatest) implements Formula {
    /** A value as it is. */
    public static MinMax of(Value value) {
      AffineMap identity = new AffineMap(1, 0, List.of(new AffineExpression.Dimension(0)));
      return new MinMax(new AffineValueMap(identity, List.of(value)), true);
    }

    @Override
    public List<Value> inputs() {
      return applied.operands();
    }
  }

  /** One of a few further functions. */
  record Application(Primitive function, List<Value> inputs) implements Formula {}

  /** What an {@link Application} applies. */
  enum Primitive {
    POINTER_TO_INTEGER,
    ABSOLUTE,
    UNSIGNED_SATURATING_ADD,
    UNSIGNED_SATURATING_SUBTRACT,
    VECTOR_SCALE,
    /** The number of zeros or of ones. */
    BIT_COUNT
  }

  static @Nullable Formula of(Value value) {
    Operation op = value.definingOp();
    return (op != null && op.kind() instanceof Source source) ? source.formula(op) : null;
  }

  /** Of one of LLVM's intrinsics, by its name without {@code llvm.} and types. */
  static @Nullable Formula ofIntrinsic(String name, List<Value> arguments) {
    Function<IntegerOperator, Formula> binary =
        operator -> new Binary(operator, arguments.get(0), arguments.get(1), 0);
    return switch (name) {
      case "smax" -> binary.apply(IntegerOperator.SIGNED_MAXIMUM);
      case "smin" -> binary.apply(IntegerOperator.SIGNED_MINIMUM);
      case "umax" -> binary.apply(IntegerOperator.UNSIGNED_MAXIMUM);
      case "umin" -> binary.apply(IntegerOperator.UNSIGNED_MINIMUM);
      case "abs" -> new Application(Primitive.ABSOLUTE, arguments.subList(0, 1));
      case "uadd.sat" -> new Application(Primitive.UNSIGNED_SATURATING_ADD, arguments);
      case "usub.sat" -> new Application(Primitive.UNSIGNED_SATURATING_SUBTRACT, arguments);
      case "vscale" -> new Application(Primitive.VECTOR_SCALE, List.of());
      case "ctlz", "cttz", "ctpop" -> new Application(Primitive.BIT_COUNT, arguments.subList(0, 1));
      default -> null;
    };
  }
}
