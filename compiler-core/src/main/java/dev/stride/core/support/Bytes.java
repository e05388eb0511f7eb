package dev.stride.core.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Comparing and hashing short runs of bytes, eight at a time. */
public final class Bytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static boolean equal(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
    if (length > Long.BYTES) {
      return Arrays.equals(left, leftFrom, leftFrom + length, right, rightFrom, rightFrom + length);
    }
    for (int index = 0; index < length; index++) {
      if (left[leftFrom + index] != right[rightFrom + index]) {
        return false;
      }
    }
    return true;
  }

  public static int hash(byte[] bytes, int from, int length) {
    long hash = length;
    int end = from + length;
    int at = from;
    for (; end - at > Long.BYTES; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, at));
    }
    return (int) mix(hash ^ pack(bytes, at, end - at));
  }

  /** Up to eight bytes as one number, the first in the lowest place. */
  private static long pack(byte[] bytes, int from, int length) {
    if (length > 0 && from + Long.BYTES <= bytes.length) {
      return (long) LONGS.get(bytes, from) & (-1L >>> (Long.SIZE - length * Byte.SIZE));
    }
    long packed = 0;
    for (int index = length - 1; index >= 0; index--) {
      packed = packed << Byte.SIZE | (bytes[from + index] & 0xFF);
    }
    return packed;
  }

  /** Spreads every bit of a number over the low half of the result. */
  public static long mix(long value) {
    long product = (value ^ (value >>> 29)) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 32);
  }
}
