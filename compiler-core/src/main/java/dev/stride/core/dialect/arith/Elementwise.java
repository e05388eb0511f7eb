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

/** Evaluates an operation on constants: on numbers, or on each element of vectors and tensors. */
public final class Elementwise {
  /** Arithmetic on wider numbers takes too long to be interrupted in time. */
  public static final int WIDEST = 4096;

  private Elementwise() {}

  /**
   * Folds an operation whose operands are all constants.
   *
   * @param function gives the result for one number from each operand, or null to give up. It gets
   *     and gives an {@code index} in its {@linkplain IndexType#sized sized} type
   */
  public static @Nullable Value fold(
      Operation op,
      Context context,
      Function<List<TypedAttribute>, @Nullable TypedAttribute> function) {
    Type type = op.result().type();
    List<TypedAttribute> constants = new ArrayList<>(op.operandCount());
    int count = 1;
    for (int index = 0; index < op.operandCount(); index++) {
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
    if (!canHold(type)) {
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
    return canHold(constant.type())
        && (constant instanceof IntegerAttribute
            || constant instanceof FloatAttribute
            || (constant instanceof DenseElements dense && dense.numbers().size() > 0));
  }

  /** Whether there are constants of a type that we compute with. */
  public static boolean canHold(Type type) {
    return !(type instanceof ShapedType shaped && !shaped.isStatic())
        && (type.scalar() instanceof IntegralType integer
            ? integer.width() > 0 && integer.width() <= WIDEST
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

  /** The constant of a type that has this number in every element, if there is one. */
  public static @Nullable Value uniform(Context context, Type type, BigInteger number) {
    if (!canHold(type)) {
      return null;
    }
    IntegerAttribute element = IntegerAttribute.of((IntegralType) type.scalar(), number);
    return context.constant(
        type.scalar() == type ? element : DenseElements.of(type, List.of(element)));
  }

  public static @Nullable Value uniform(Context context, Type type, long number) {
    return uniform(context, type, BigInteger.valueOf(number));
  }

  /** Returns a folder that calls {@link #fold} with a function that also gets the operation. */
  public static Declaration.Folder folder(
      BiFunction<Operation, List<TypedAttribute>, @Nullable TypedAttribute> function) {
    return (op, context) -> fold(op, context, numbers -> function.apply(op, numbers));
  }

  /** Folds a function of two integers. */
  public static Declaration.Folder integers(IntegerOperator operator) {
    return folder(
        (op, in) -> apply(operator, (IntegerAttribute) in.get(0), (IntegerAttribute) in.get(1)));
  }

  /** Null if the result is undefined or poison. */
  public static @Nullable IntegerAttribute apply(
      IntegerOperator operator, IntegerAttribute left, IntegerAttribute right) {
    BigInteger result =
        operator.apply(left.signedValue(), right.signedValue(), left.type().width());
    return result == null ? null : IntegerAttribute.of(left.type(), result);
  }

  /**
   * Folds a function of floating-point numbers in double precision. For the basic operations,
   * rounding that once more to a narrower type gives the right result.
   */
  public static Declaration.Folder floats(ToDoubleFunction<double[]> function) {
    return (op, context) -> fold(op, context, numbers -> applyToFloats(function, numbers));
  }

  /** A double cannot hold the wider types, and the narrowest have no common arithmetic. */
  public static boolean isComputedInDoubles(FloatType type) {
    return type.width() > Byte.SIZE && type.width() <= Long.SIZE;
  }

  private static @Nullable TypedAttribute applyToFloats(
      ToDoubleFunction<double[]> function, List<TypedAttribute> numbers) {
    FloatType type = (FloatType) numbers.get(0).type();
    double[] operands =
        numbers.stream().mapToDouble(number -> ((FloatAttribute) number).doubleValue()).toArray();
    double result = function.applyAsDouble(operands);
    // Which NaN results is left to the target.
    return !isComputedInDoubles(type) || Double.isNaN(result)
        ? null
        : FloatAttribute.nearest(type, result);
  }
}
