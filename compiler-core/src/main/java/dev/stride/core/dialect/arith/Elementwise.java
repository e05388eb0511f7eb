package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Folds operations on scalar and dense constants, like MLIR's {@code constFoldBinaryOp}. */
public final class Elementwise {
  /** Arithmetic on wider integers could not be interrupted at the deadline. */
  public static final int MAX_WIDTH = 4096;

  private Elementwise() {}

  /**
   * Folds an operation whose operands are all constants, or returns null. Poison propagates.
   *
   * @param function maps one element of each operand to a result element, or to null to give up. It
   *     gets and returns an {@code index} in its {@linkplain IndexType#sized sized} type
   */
  public static @Nullable Value fold(
      Operation op,
      Context context,
      Function<List<TypedAttribute>, @Nullable TypedAttribute> function) {
    return fold(op, op.result().type(), context, function);
  }

  /** Folds the result that has this type, of an operation that may have several. */
  public static @Nullable Value fold(
      Operation op,
      Type type,
      Context context,
      Function<List<TypedAttribute>, @Nullable TypedAttribute> function) {
    List<TypedAttribute> constants = new ArrayList<>(op.numOperands());
    int count = 1;
    for (int index = 0; index < op.numOperands(); index++) {
      TypedAttribute constant = op.operand(index).constantValue();
      if (Values.isPoison(op.operand(index))) {
        return context.constant(KeywordConstant.poison(type));
      } else if (constant == null || !isNumbers(constant)) {
        return null;
      }
      constants.add(constant);
      count =
          constant instanceof DenseElements dense ? Math.max(count, dense.numbers().size()) : count;
    }
    if (!isFoldable(type)) {
      return null;
    }
    List<TypedAttribute> results = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      context.budget().tick(16);
      TypedAttribute result = function.apply(elementsAt(constants, index, op));
      if (result instanceof IntegerAttribute number && type.scalar() == IndexType.INDEX) {
        result = IndexType.stored(number);
      }
      if (result == null) {
        return null;
      }
      results.add(result);
    }
    context.budget().allocate((long) count * PackedNumbers.bytesOf(type.scalar()));
    return context.constant(
        type.scalar() == type ? results.get(0) : DenseElements.of(type, results));
  }

  private static boolean isNumbers(TypedAttribute constant) {
    return isFoldable(constant.type())
        && (constant instanceof IntegerAttribute
            || constant instanceof FloatAttribute
            || (constant instanceof DenseElements dense && dense.numbers().size() > 0));
  }

  /** Returns true if we fold constants of this type: it has a static shape and a usable scalar. */
  public static boolean isFoldable(Type type) {
    return !(type instanceof ShapedType shaped && !shaped.isStatic())
        && (type.scalar() instanceof IntegralType integer
            ? integer.width() > 0 && integer.width() <= MAX_WIDTH
            : type.scalar() instanceof FloatType && type.scalar() != FloatType.PPC_FP128);
  }

  private static List<TypedAttribute> elementsAt(
      List<TypedAttribute> constants, int index, Operation op) {
    List<TypedAttribute> elements = new ArrayList<>(constants.size());
    for (TypedAttribute constant : constants) {
      TypedAttribute element =
          constant instanceof DenseElements dense ? dense.get(index) : constant;
      elements.add(
          element instanceof IntegerAttribute number ? IndexType.sized(number, op) : element);
    }
    return elements;
  }

  /** Returns an integer constant or its splat, or null if we do not fold that type. */
  public static @Nullable Value splat(Context context, Type type, BigInteger number) {
    if (!isFoldable(type)) {
      return null;
    }
    IntegerAttribute element = IntegerAttribute.of((IntegralType) type.scalar(), number);
    return context.constant(
        type.scalar() == type ? element : DenseElements.of(type, List.of(element)));
  }

  public static @Nullable Value splat(Context context, Type type, long number) {
    return splat(context, type, BigInteger.valueOf(number));
  }

  /** Returns a folder that calls {@link #fold} with a function that also gets the operation. */
  public static Declaration.Folder folder(
      BiFunction<Operation, List<TypedAttribute>, @Nullable TypedAttribute> function) {
    return (op, context) -> fold(op, context, numbers -> function.apply(op, numbers));
  }

  /** Returns a folder that applies an operator to two integer constants. */
  public static Declaration.Folder integers(IntegerOperator operator) {
    return folder(
        (op, in) -> apply(operator, (IntegerAttribute) in.get(0), (IntegerAttribute) in.get(1)));
  }

  /** Applies an operator, or returns null if the result is undefined or poison. */
  public static @Nullable IntegerAttribute apply(
      IntegerOperator operator, IntegerAttribute left, IntegerAttribute right) {
    BigInteger result =
        operator.apply(left.signedValue(), right.signedValue(), left.type().width());
    return result == null ? null : IntegerAttribute.of(left.type(), result);
  }

  /**
   * Returns a folder that computes in doubles. For the basic operations, rounding that result again
   * to a narrower type is correct.
   */
  public static Declaration.Folder floats(ToDoubleFunction<double[]> function) {
    return (op, context) -> fold(op, context, numbers -> applyToFloats(function, numbers));
  }

  /**
   * Returns true if we fold this type in doubles. A double cannot hold the wider types, and those
   * of up to 8 bits have no common arithmetic.
   */
  public static boolean isComputedInDoubles(FloatType type) {
    return type.width() > Byte.SIZE && type.width() <= Long.SIZE;
  }

  private static @Nullable TypedAttribute applyToFloats(
      ToDoubleFunction<double[]> function, List<TypedAttribute> numbers) {
    FloatType type = (FloatType) numbers.get(0).type();
    double[] operands =
        numbers.stream().mapToDouble(number -> ((FloatAttribute) number).doubleValue()).toArray();
    double result = function.applyAsDouble(operands);
    // The payload of a NaN is up to the target, so a NaN is not folded.
    return !isComputedInDoubles(type) || Double.isNaN(result)
        ? null
        : FloatAttribute.nearest(type, result);
  }
}
