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

/** Numbers of one type, each in as few whole bytes as hold it, the lowest byte first. */
public final class PackedNumbers {
  private final Type type;
  private final int stride;
  private final byte[] bytes;

  /** Takes over the bytes. The type is an integer or a floating-point type. */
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

  /** Writes one number at an offset. */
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
    byte[] highestFirst =
        (number instanceof IntegerAttribute integer
                ? integer.unsignedValue()
                : ((FloatAttribute) number).allBits())
            .toByteArray();
    for (int at = 0; at < Math.min(stride, highestFirst.length); at++) {
      bytes[offset + at] = highestFirst[highestFirst.length - 1 - at];
    }
  }

  public Type type() {
    return type;
  }

  public int size() {
    return bytes.length / stride;
  }

  /** The bytes themselves, which nobody may change. */
  public byte[] bytes() {
    return bytes;
  }

  /** An integer, or its low 64 bits. */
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
    byte[] highestFirst = new byte[stride];
    for (int at = 0; at < stride; at++) {
      highestFirst[stride - 1 - at] = bytes[index * stride + at];
    }
    BigInteger bits = new BigInteger(1, highestFirst);
    return type instanceof FloatType floating
        ? FloatAttribute.ofBits(floating, bits)
        : IntegerAttribute.of((IntegralType) type, bits);
  }

  /** The first {@code period} numbers if the rest only repeats them, or else all. */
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
