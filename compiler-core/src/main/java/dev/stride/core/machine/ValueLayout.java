package dev.stride.core.machine;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How the values of a type are built, and how they lie in memory.
 *
 * @param width in bits, of a scalar or a vector
 * @param size the bytes that a store writes
 * @param stride the bytes between two in an array
 * @param count how many members it has
 * @param members each of a struct's; the one that an array or vector repeats; or for a pointer, the
 *     integer that offsets are computed in
 * @param offsets of a struct's members
 * @param scalars how many it holds in all, up to {@link #MOST_SCALARS} + 1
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
    int scalars) {
  /** A larger type can describe memory, but its values cannot be held. */
  public static final int MOST_SCALARS = 1 << 16;

  public static final ValueLayout BYTE = integer(Byte.SIZE);

  /** The ways in which a value is built. */
  public enum Kind {
    INTEGER,
    FLOAT,
    POINTER,
    /** Something that is only ever stored and loaded whole, such as a memref. */
    HANDLE,
    VECTOR,
    ARRAY,
    STRUCT
  }

  public static ValueLayout scalar(
      Type type, Kind kind, int width, long stride, ValueLayout... index) {
    return new ValueLayout(
        type, kind, width, (width + 7L) / Byte.SIZE, stride, 0, List.of(index), List.of(), 1);
  }

  /** With no padding in arrays. */
  public static ValueLayout integer(int width) {
    return scalar(IntegerType.of(width), Kind.INTEGER, width, (width + 7L) / Byte.SIZE);
  }

  public boolean isScalar() {
    return kind.compareTo(Kind.VECTOR) < 0;
  }

  /** A vector's element, or this form itself. */
  public ValueLayout lane() {
    return kind == Kind.VECTOR ? members.get(0) : this;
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

  /** Whether it is a vector whose elements share bytes. */
  public boolean isPacked() {
    return kind == Kind.VECTOR && lane().width % Byte.SIZE != 0;
  }

  /** Whether two modules' types are built alike. A named struct is another object in each. */
  public boolean isLike(ValueLayout other) {
    return kind == other.kind
        && size == other.size
        && count == other.count
        && offsets.equals(other.offsets)
        && members.size() == other.members.size()
        && (isScalar()
            ? kind == Kind.HANDLE || (type.equals(other.type) && width == other.width)
            : IntStream.range(0, members.size())
                .allMatch(at -> members.get(at).isLike(other.members.get(at))));
  }

  public FloatType floatType() {
    return (FloatType) type;
  }

  /** The value whose scalars a function gives. */
  public RuntimeValue build(Function<ValueLayout, RuntimeValue> scalar) {
    return isScalar()
        ? scalar.apply(this)
        : AggregateValue.of((int) count, index -> member(index).build(scalar));
  }

  /** A value of this form with each scalar replaced. */
  public RuntimeValue map(
      RuntimeValue datum, BiFunction<ValueLayout, RuntimeValue, RuntimeValue> scalar) {
    if (datum instanceof AggregateValue group) {
      return AggregateValue.of(group.size(), index -> member(index).map(group.get(index), scalar));
    }
    return scalar.apply(this, datum);
  }

  public RuntimeValue poison() {
    return build(scalar -> RuntimeValue.POISON);
  }

  public RuntimeValue zero() {
    return build(scalar -> scalar.ofBits(BigInteger.ZERO));
  }

  /** The value that stands in for {@code undef}. */
  public RuntimeValue filler() {
    return build(
        scalar -> {
          byte[] bytes = new byte[(int) scalar.size];
          Arrays.fill(bytes, PartialBits.FILLER);
          return scalar.ofBits(new BigInteger(1, bytes));
        });
  }

  /** A value of which every bit may be otherwise. */
  public RuntimeValue blur(RuntimeValue sample) {
    return map(
        sample,
        (scalar, each) ->
            each == RuntimeValue.POISON ? each : PartialBits.of(each, Numbers.ones(scalar.width)));
  }

  /** A scalar from its low bits. A pointer belongs to no object. */
  public RuntimeValue ofBits(BigInteger bits) {
    return kind == Kind.POINTER
        ? new Pointer(null, Bits.zeroExtend(bits.longValue(), width))
        : Numbers.of(bits, width);
  }
}
