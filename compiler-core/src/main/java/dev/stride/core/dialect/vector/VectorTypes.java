package dev.stride.core.dialect.vector;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Constrains and inspects vector types of any rank. A scalar counts as having an empty shape. */
public final class VectorTypes {
  static final TypeConstraint ANY_RANK = that("a vector", type -> true);
  static final TypeConstraint NONZERO_RANK =
      that("a vector of at least one dimension", type -> type.rank() > 0);
  static final TypeConstraint FIXED =
      that("a vector of fixed length", type -> !type.scalable().contains(true));
  static final TypeConstraint ANY_MASK =
      that("a vector of i1", type -> Types.isBoolean(type.element()));
  static final TypeConstraint MASK =
      that(
          "a vector of i1 with at least one dimension",
          type -> type.rank() > 0 && Types.isBoolean(type.element()));

  private VectorTypes() {}

  static TypeConstraint that(String description, Predicate<MultiVectorType> test) {
    return TypeConstraint.of(description, type -> isVector(type) && test.test(of(type)));
  }

  /** Derives a type from that of a vector. A null from the function is an error. */
  static TypeConstraint derived(String source, Function<MultiVectorType, @Nullable Type> derive) {
    return TypeConstraint.derived(source, type -> isVector(type) ? derive.apply(of(type)) : null);
  }

  public static boolean isVector(Type type) {
    return type instanceof VectorType || type instanceof MultiVectorType;
  }

  /** Describes a vector of any rank, or a scalar as if it were a vector of rank 0. */
  public static MultiVectorType of(Type type) {
    return isVector(type)
        ? (MultiVectorType) requireNonNull(ShapedType.of(type))
        : new MultiVectorType(List.of(), List.of(), type);
  }

  public static MultiVectorType of(Value value) {
    return of(value.type());
  }

  public static List<Long> shape(Value value) {
    return of(value).shape();
  }

  public static int rank(Value value) {
    return of(value).rank();
  }

  public static long count(Value value) {
    return of(value).elementCount();
  }

  public static boolean isScalable(Value value) {
    return of(value).scalable().contains(true);
  }

  static boolean haveSameElement(Value left, Value right) {
    return Type.same(of(left).element(), of(right).element());
  }

  public static Type create(List<Long> shape, List<Boolean> scalable, Type element) {
    return new MultiVectorType(List.copyOf(shape), List.copyOf(scalable), element)
        .withElement(element);
  }

  /** Returns the vector that has these dimensions of another, in this order. */
  static Type select(MultiVectorType type, List<? extends Number> dimensions) {
    return create(
        Lists.map(dimensions, at -> type.shape().get(at.intValue())),
        Lists.map(dimensions, at -> type.scalable().get(at.intValue())),
        type.element());
  }

  /** Returns what is left without the first dimensions: a vector, or else the element. */
  public static Type dropFront(MultiVectorType type, int count) {
    return count == type.rank()
        ? type.element()
        : select(type, Lists.tabulate(type.rank() - count, at -> at + count));
  }

  /** Returns a vector with another size in one dimension. */
  static Type resize(MultiVectorType type, int dimension, long size) {
    List<Long> shape = new ArrayList<>(type.shape());
    shape.set(dimension, size);
    return create(shape, type.scalable(), type.element());
  }

  /** Returns the bits of a scalar, with 64 for an index as in the default layout. */
  static long bitsOf(Type scalar) {
    return scalar instanceof IntegralType integer
        ? integer.width()
        : scalar instanceof FloatType floating ? floating.width() : Long.SIZE;
  }

  /** Returns the position of the element with this row-major number. */
  public static long[] delinearize(long lane, List<Long> shape) {
    long[] position = new long[shape.size()];
    long rest = lane;
    for (int dimension = position.length - 1; dimension >= 0; dimension--) {
      position[dimension] = rest % shape.get(dimension);
      rest /= shape.get(dimension);
    }
    return position;
  }

  /** Returns the row-major number of a position, or -1 if that is outside the shape. */
  public static long linearize(List<Long> shape, IntToLongFunction position) {
    long lane = 0;
    for (int dimension = 0; dimension < shape.size(); dimension++) {
      long index = position.applyAsLong(dimension);
      if (index < 0 || index >= shape.get(dimension)) {
        return -1;
      }
      lane = lane * shape.get(dimension) + index;
    }
    return lane;
  }

  /** Returns the elements of a run-time vector, or a scalar as the only one. */
  static List<RuntimeValue> lanes(RuntimeValue value) {
    return value instanceof AggregateValue vector ? vector.members() : List.of(value);
  }

  /** Returns a run-time vector of these elements, or the only one if the type is a scalar. */
  static RuntimeValue pack(Type type, List<RuntimeValue> lanes) {
    return isVector(type) ? new AggregateValue(lanes) : lanes.get(0);
  }
}
