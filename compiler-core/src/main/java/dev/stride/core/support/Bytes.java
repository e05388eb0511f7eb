package dev.stride.core.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Scans, compares and hashes bytes eight at a time, as the lanes of a long (SWAR). Tokens are
 * short, so this mostly saves the mispredicted branch at the end of a loop.
 */
public final class Bytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** Loads eight bytes in little-endian order. Bytes past the end of the array read as 0. */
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

  /** Sets the top bit of each lane that lies in an ASCII range. The other bits are garbage. */
  private static long within(long lanes, char low, char high) {
    long ascii = lanes & ~TOP_BITS;
    return (ascii + (0x80 - low) * ONES) & ~(ascii + (0x7F - high) * ONES) & ~lanes;
  }

  /** Returns the index of the first lane whose top bit is set, or 8 if there is none. */
  private static int lanesBefore(long marks) {
    return Long.numberOfTrailingZeros(marks & TOP_BITS) >>> 3;
  }

  /** Returns the end of a run of {@code a} to {@code z}. */
  public static int skipLowerCase(byte[] bytes, int from) {
    int at = from;
    int count;
    do {
      count = lanesBefore(~within(lanesAt(bytes, at), 'a', 'z'));
      at += count;
    } while (count == Long.BYTES);
    return at;
  }

  /** Returns the end of a run of letters, digits and {@code - . _}. */
  public static int skipPlain(byte[] bytes, int from) {
    int at = from;
    int count;
    do {
      long lanes = lanesAt(bytes, at);
      long letters = within(lanes | (0x20 * ONES), 'a', 'z');
      long others = within(lanes, '0', '9') | within(lanes, '-', '.') | within(lanes, '_', '_');
      count = lanesBefore(~(letters | others));
      at += count;
    } while (count == Long.BYTES);
    return at;
  }

  /** Returns the end of a run of letters, digits and {@code - . _ $}. */
  public static int skipName(byte[] bytes, int from) {
    int at = skipPlain(bytes, from);
    while (at < bytes.length && bytes[at] == '$') {
      at = skipPlain(bytes, at + 1);
    }
    return at;
  }

  /** Returns the index of the next of two ASCII characters, or the length if there is none. */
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

  /** Returns true if the bytes at an offset spell a string that has one character for each. */
  public static boolean startsWith(byte[] bytes, int at, String text) {
    int matched = 0;
    while (matched < text.length()
        && at + matched < bytes.length
        && (bytes[at + matched] & 0xFF) == text.charAt(matched)) {
      matched++;
    }
    return matched == text.length();
  }

  /** Returns the index of the next double quote or non-printable byte, or else the length. */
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

  /** Returns up to the first eight bytes of a slice in little-endian order, padded with 0. */
  public static long head(byte[] bytes, int from, int length) {
    // Java takes a shift count modulo 64, so shift twice by half.
    int half = Math.min(length, Long.BYTES) * (Byte.SIZE / 2);
    return lanesAt(bytes, from) & ~(-1L << half << half);
  }

  /** Returns true if two slices of one length are equal, given that their heads are equal. */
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

  /** Returns a hash whose low half depends on every bit of {@code value}. */
  public static long mix(long value) {
    long product = (value ^ (value >>> 29)) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 32);
  }
}
