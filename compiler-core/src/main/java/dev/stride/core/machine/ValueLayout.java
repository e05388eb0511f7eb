package dev.stride.core.machine;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The structure of a type's values, and their layout in memory.
 *
 * @param width the bit width of a scalar or a vector
 * @param size the store size in bytes
 * @param stride the allocation size in bytes, which is the distance between array elements
 * @param count the number of members
 * @param members the fields of a struct, the element of an array or vector, or the index type of a
 *     pointer
 * @param offsets the byte offsets of a struct's fields
 * @param shape the sizes of a tensor, with a small number for each that its type leaves open
 * @param scalars the total number of scalars, capped at {@link #MAX_SCALARS} + 1
 * @param bigEndian true if the most significant byte, or lane, comes first
 */
public record ValueLayout(
    Type type,
    Kind kind,
    int width,
    long size,
    long stride,
    long count,
    List<ValueLayout> members,
    List<Long> offsets,
    List<Long> shape,
    int scalars,
    boolean bigEndian) {
  /** A type with more scalars can describe memory, but its values do not fit in a register. */
  public static final int MAX_SCALARS = 1 << 16;

  public static final ValueLayout BYTE = integer(Byte.SIZE);

  /** The structure of a value. The scalar kinds come first. */
  public enum Kind {
    INTEGER,
    FLOAT,
    POINTER,
    /** An opaque value that is only stored and loaded whole, such as a memref. */
    HANDLE,
    VECTOR,
    ARRAY,
    STRUCT,
    /** A {@link TensorValue}, which has no layout in memory and no limit on its scalars. */
    TENSOR
  }

  public static ValueLayout scalar(
      Type type, Kind kind, int width, long stride, ValueLayout... index) {
    return new ValueLayout(
        type,
        kind,
        width,
        (width + 7L) / Byte.SIZE,
        stride,
        0,
        List.of(index),
        List.of(),
        List.of(),
        1,
        false);
  }

  public static ValueLayout tensor(Type type, List<Long> shape, ValueLayout element) {
    return new ValueLayout(
        type, Kind.TENSOR, 0, 0, 0, 0, List.of(element), List.of(), shape, 1, false);
  }

  /** Returns the layout of an integer that has no padding in arrays. */
  public static ValueLayout integer(int width) {
    return scalar(IntegerType.of(width), Kind.INTEGER, width, (width + 7L) / Byte.SIZE);
  }

  /** Returns the layout of a byte vector with the same store size. */
  ValueLayout asBytes() {
    Type bytes = new VectorType(size, false, IntegerType.I8);
    int bits = (int) size * Byte.SIZE;
    return new ValueLayout(
        bytes,
        Kind.VECTOR,
        bits,
        size,
        size,
        size,
        List.of(BYTE),
        List.of(),
        List.of(),
        (int) size,
        bigEndian);
  }

  /** Returns this layout in a byte order, which does not apply to its members or to one byte. */
  public ValueLayout inByteOrder(boolean big) {
    boolean matters = kind == Kind.VECTOR || (isScalar() && size > 1);
    return new ValueLayout(
        type, kind, width, size, stride, count, members, offsets, shape, scalars, big && matters);
  }

  /** Returns the significance of a scalar's byte in memory, where 0 is the lowest. */
  int significance(int index) {
    return bigEndian ? (int) size - 1 - index : index;
  }

  public boolean isScalar() {
    return kind.compareTo(Kind.VECTOR) < 0;
  }

  /** Returns true for a vector or a tensor, on which scalar operations work lane by lane. */
  public boolean hasLanes() {
    return kind == Kind.VECTOR || kind == Kind.TENSOR;
  }

  /** Returns the element of a vector or a tensor, or else this layout. */
  public ValueLayout lane() {
    return hasLanes() ? members.get(0) : this;
  }

  public ValueLayout member(long index) {
    return members.get(kind == Kind.STRUCT ? (int) index : 0);
  }

  public long offset(long index) {
    if (kind == Kind.STRUCT) {
      return offsets.get((int) index);
    }
    return index * (kind == Kind.VECTOR ? lane().size : member(0).stride);
  }

  /** Returns true for a vector whose element width is not a multiple of eight bits. */
  public boolean isPacked() {
    return kind == Kind.VECTOR && lane().width % Byte.SIZE != 0;
  }

  /** Compares structurally, since a named struct is a different object in each module. */
  public boolean isLike(ValueLayout other) {
    return kind == other.kind
        && size == other.size
        && count == other.count
        && offsets.equals(other.offsets)
        && shape.equals(other.shape)
        && members.size() == other.members.size()
        && (isScalar()
            ? kind == Kind.HANDLE || (type.equals(other.type) && width == other.width)
            : areAlike(members, other.members));
  }

  public static boolean areAlike(List<ValueLayout> left, List<ValueLayout> right) {
    return left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(at -> left.get(at).isLike(right.get(at)));
  }

  public FloatType floatType() {
    return (FloatType) type;
  }

  /** Builds a value by calling a function for each scalar. A tensor repeats one element. */
  public RuntimeValue build(Function<ValueLayout, RuntimeValue> scalar) {
    if (kind == Kind.TENSOR) {
      return new TensorValue(
          shape, ElementList.splat(TensorValue.count(shape), lane().build(scalar)));
    }
    return isScalar()
        ? scalar.apply(this)
        : AggregateValue.of((int) count, index -> member(index).build(scalar));
  }

  /** Replaces each scalar in a value of this layout. */
  public RuntimeValue map(
      RuntimeValue value, BiFunction<ValueLayout, RuntimeValue, RuntimeValue> scalar) {
    if (value instanceof AggregateValue aggregate) {
      return AggregateValue.of(
          aggregate.size(), index -> member(index).map(aggregate.get(index), scalar));
    } else if (value instanceof TensorValue tensor) {
      return new TensorValue(
          tensor.shape(), Lists.map(tensor.elements(), each -> lane().map(each, scalar)));
    }
    return scalar.apply(this, value);
  }

  public RuntimeValue poison() {
    return build(scalar -> RuntimeValue.POISON);
  }

  public RuntimeValue zero() {
    return build(scalar -> scalar.ofBits(BigInteger.ZERO));
  }

  /** Returns the fixed value that stands in for {@code undef}. */
  public RuntimeValue filler() {
    return build(
        scalar -> {
          byte[] bytes = new byte[(int) scalar.size];
          Arrays.fill(bytes, PartialBits.FILLER);
          return scalar.ofBits(new BigInteger(1, bytes));
        });
  }

  /** Returns {@code sample} with all its bits marked as undef. Poison stays poison. */
  public RuntimeValue asUndef(RuntimeValue sample) {
    return map(
        sample,
        (scalar, each) ->
            each == RuntimeValue.POISON
                ? each
                : PartialBits.of(each, Numbers.ones(scalar.width), scalar.width));
  }

  /** Returns a scalar with the low bits of an integer. A pointer gets no provenance. */
  public RuntimeValue ofBits(BigInteger bits) {
    return kind == Kind.POINTER
        ? new Pointer(null, Bits.zeroExtend(bits.longValue(), width))
        : Numbers.of(bits, width);
  }
}
