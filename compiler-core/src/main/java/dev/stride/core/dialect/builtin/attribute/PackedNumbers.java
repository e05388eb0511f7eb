package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores numbers of one type in little-endian order, each rounded up to whole bytes. */
public final class PackedNumbers {
  private final Type type;
  private final int stride;
  private final byte[] bytes;

  /** Takes ownership of the bytes. The type must be an integer or a floating-point type. */
  public PackedNumbers(Type type, byte[] bytes) {
    this.type = type;
    this.stride = bytesOf(type);
    this.bytes = bytes;
  }

  public static int bytesOf(Type type) {
    int width =
        type instanceof FloatType floating ? floating.width() : ((IntegralType) type).width();
    return type == FloatType.TF32
        ? Integer.BYTES
        : Math.max(1, (width + Byte.SIZE - 1) / Byte.SIZE);
  }

  public static PackedNumbers of(Type type, List<? extends TypedAttribute> numbers) {
    int stride = bytesOf(type);
    byte[] bytes = new byte[stride * numbers.size()];
    for (int index = 0; index < numbers.size(); index++) {
      pack(numbers.get(index), bytes, index * stride);
    }
    return new PackedNumbers(type, bytes);
  }

  /** Writes the bytes of one number at an offset. */
  public static void pack(TypedAttribute number, byte[] bytes, int offset) {
    int stride = bytesOf(number.type());
    if (stride <= Long.BYTES) {
      long bits =
          number instanceof IntegerAttribute integer
              ? integer.unsignedLong()
              : ((FloatAttribute) number).bits();
      for (int at = 0; at < stride; at++) {
        bytes[offset + at] = (byte) (bits >>> (at * Byte.SIZE));
      }
      return;
    }
    byte[] bigEndian =
        (number instanceof IntegerAttribute integer
                ? integer.unsignedValue()
                : ((FloatAttribute) number).allBits())
            .toByteArray();
    for (int at = 0; at < Math.min(stride, bigEndian.length); at++) {
      bytes[offset + at] = bigEndian[bigEndian.length - 1 - at];
    }
  }

  public Type type() {
    return type;
  }

  public int size() {
    return bytes.length / stride;
  }

  /** Returns the backing array, which the caller must not change. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns the integer at an index, or its low 64 bits if it is wider. */
  public long longAt(int index) {
    return ((IntegralType) type).wrap(lowBits(index));
  }

  private long lowBits(int index) {
    long bits = 0;
    for (int at = Math.min(stride, Long.BYTES) - 1; at >= 0; at--) {
      bits = bits << Byte.SIZE | (bytes[index * stride + at] & 0xFF);
    }
    return bits;
  }

  public List<Long> longs() {
    List<Long> all = new ArrayList<>(size());
    for (int index = 0; index < size(); index++) {
      all.add(longAt(index));
    }
    return all;
  }

  public TypedAttribute get(int index) {
    if (stride <= Long.BYTES) {
      return type instanceof FloatType floating
          ? new FloatAttribute(
              floating, lowBits(index) & (-1L >>> (Long.SIZE - floating.width())), 0)
          : IntegerAttribute.of((IntegralType) type, lowBits(index));
    }
    byte[] bigEndian = new byte[stride];
    for (int at = 0; at < stride; at++) {
      bigEndian[stride - 1 - at] = bytes[index * stride + at];
    }
    BigInteger bits = new BigInteger(1, bigEndian);
    return type instanceof FloatType floating
        ? FloatAttribute.ofBits(floating, bits)
        : IntegerAttribute.of((IntegralType) type, bits);
  }

  /** Returns the first {@code period} numbers if the rest only repeats them, or else this. */
  PackedNumbers withoutRepeats(int period) {
    int length = period * stride;
    boolean repeats =
        bytes.length > length
            && Arrays.equals(bytes, 0, bytes.length - length, bytes, length, bytes.length);
    return repeats ? new PackedNumbers(type, Arrays.copyOf(bytes, length)) : this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PackedNumbers that
        && type.equals(that.type)
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
