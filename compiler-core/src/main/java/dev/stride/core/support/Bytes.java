package dev.stride.core.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Scans, compares and hashes bytes eight at a time, as the lanes of a long. Tokens are short, so
 * what this saves is mostly the mispredicted branch at the end of a loop.
 */
public final class Bytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** Eight bytes with the first in the lowest lane. Those past the end are 0. */
  private static long lanesAt(byte[] bytes, int from) {
    return from <= bytes.length - Long.BYTES
        ? (long) LONGS.get(bytes, from)
        : lastLanes(bytes, from);
  }

  private static long lastLanes(byte[] bytes, int from) {
    long lanes = 0;
    for (int at = bytes.length - 1; at >= from; at--) {
      lanes = lanes << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return lanes;
  }

  static void putLong(byte[] bytes, int from, long lanes) {
    LONGS.set(bytes, from, lanes);
  }

  /** The top bit of each lane says whether it lies in a range of ASCII; other bits mean nothing. */
  private static long within(long lanes, char low, char high) {
    long ascii = lanes & ~TOP_BITS;
    return (ascii + (0x80 - low) * ONES) & ~(ascii + (0x7F - high) * ONES) & ~lanes;
  }

  /** How many lanes come before the first whose top bit is set; 8 if none is. */
  private static int lanesBefore(long marks) {
    return Long.numberOfTrailingZeros(marks & TOP_BITS) >>> 3;
  }

  /** The end of a run of {@code a} to {@code z}. */
  public static int skipLowerCase(byte[] bytes, int from) {
    int at = from;
    int count;
    do {
      count = lanesBefore(~within(lanesAt(bytes, at), 'a', 'z'));
      at += count;
    } while (count == Long.BYTES);
    return at;
  }

  /** The end of a run of letters, digits and {@code - . _}. */
  public static int skipPlain(byte[] bytes, int from) {
    int at = from;
    int count;
    do {
      long lanes = lanesAt(bytes, at);
      long letters = within(lanes | (0x20 * ONES), 'a', 'z');
      count =
          lanesBefore(
              ~(letters
                  | within(lanes, '0', '9')
                  | within(lanes, '-', '.')
                  | within(lanes, '_', '_')));
      at += count;
    } while (count == Long.BYTES);
    return at;
  }

  /** The end of a run of letters, digits and {@code - . _ $}. */
  public static int skipName(byte[] bytes, int from) {
    int at = skipPlain(bytes, from);
    while (at < bytes.length && bytes[at] == '$') {
      at = skipPlain(bytes, at + 1);
    }
    return at;
  }

  /** Where one of two ASCII characters next stands, or the length if neither does. */
  public static int indexOfEither(byte[] bytes, int from, char first, char second) {
    for (int at = from; at < bytes.length; at += Long.BYTES) {
      long lanes = lanesAt(bytes, at);
      int count = lanesBefore(within(lanes, first, first) | within(lanes, second, second));
      if (count < Long.BYTES) {
        return at + count;
      }
    }
    return bytes.length;
  }

  /** Where a double quote or anything but printable ASCII next stands, or the length. */
  public static int indexOfQuoteOrUnprintable(byte[] bytes, int from) {
    int at = from;
    int count;
    do {
      long lanes = lanesAt(bytes, at);
      count = lanesBefore(~within(lanes, ' ', '~') | within(lanes, '"', '"'));
      at += count;
    } while (count == Long.BYTES);
    return at;
  }

  /** The first eight bytes of a slice, or all of a shorter one, the first in the lowest lane. */
  public static long head(byte[] bytes, int from, int length) {
    // Two shifts, because one by 64 would do nothing.
    int half = Math.min(length, Long.BYTES) * (Byte.SIZE / 2);
    return lanesAt(bytes, from) & ~(-1L << half << half);
  }

  /** Whether two slices of one length, whose heads are equal, are equal. */
  public static boolean equalAfterHead(
      byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
    for (int done = Long.BYTES; done < length; done += Long.BYTES) {
      int offset = Math.min(done, length - Long.BYTES);
      if ((long) LONGS.get(left, leftFrom + offset)
          != (long) LONGS.get(right, rightFrom + offset)) {
        return false;
      }
    }
    return true;
  }

  public static int hash(byte[] bytes, int from, int length) {
    long hash = mix(head(bytes, from, length) + length);
    for (int done = Long.BYTES; done < length; done += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, from + Math.min(done, length - Long.BYTES)));
    }
    return (int) hash;
  }

  /** Spreads every bit of a number over the low half of the result. */
  public static long mix(long value) {
    long product = (value ^ (value >>> 29)) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 32);
  }
}
