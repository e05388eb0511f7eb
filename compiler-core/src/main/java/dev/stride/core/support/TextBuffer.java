package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A growing run of UTF-8 bytes that printers write into. Its growth counts against the budget. */
public final class TextBuffer {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

  /** The digits of each number below 10,000, one to a byte, the thousands in the lowest. */
  private static final int[] FOUR_DIGITS =
      IntStream.range(0, 10_000)
          .map(n -> (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24)
          .toArray();

  private static final int LONG_COPY = 32 << 20;

  /** On a slow machine, and for memory that has never been touched. */
  private static final long NANOS_PER_NEW_BYTE = 2;

  private final Budget budget;
  private byte[] bytes;
  private int length;

  public TextBuffer(Budget budget, int expectedLength) {
    budget.allocate(expectedLength);
    this.budget = budget;
    this.bytes = new byte[expectedLength];
  }

  /** Appends one ASCII character. */
  public TextBuffer append(char character) {
    reserve(1);
    bytes[length++] = (byte) character;
    return this;
  }

  /** Appends ASCII text. */
  @SuppressWarnings("deprecation") // The only way to copy a string's bytes without allocating.
  public TextBuffer append(String ascii) {
    int count = ascii.length();
    reserve(count);
    ascii.getBytes(0, count, bytes, length);
    length += count;
    return this;
  }

  public TextBuffer appendUnicode(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return append(encoded, 0, encoded.length);
  }

  public TextBuffer append(byte[] source, int from, int count) {
    reserve(count);
    System.arraycopy(source, from, bytes, length, count);
    length += count;
    return this;
  }

  /** Appends the lowest {@code count} bytes of a number, the lowest first. */
  public TextBuffer appendPacked(long packed, int count) {
    reserve(Long.BYTES);
    Bytes.putLong(bytes, length, packed);
    length += count;
    return this;
  }

  /** Appends a number in decimal. */
  public TextBuffer append(long number) {
    if (number < 0 || number >= 10_000 * 10_000) {
      return append(Long.toString(number));
    }
    // All eight digits at once, and then as many leading zeros as there are are shifted out.
    int high = (int) number / 10_000;
    long digits =
        FOUR_DIGITS[high] | (long) FOUR_DIGITS[(int) number - high * 10_000] << Integer.SIZE;
    int zeros = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, Long.BYTES - 1);
    return appendPacked((digits | 0x3030303030303030L) >>> (zeros * Byte.SIZE), Long.BYTES - zeros);
  }

  public TextBuffer appendUnsigned(long number) {
    return number >= 0 ? append(number) : append(Long.toUnsignedString(number));
  }

  public TextBuffer spaces(int count) {
    reserve(count);
    Arrays.fill(bytes, length, length + count, (byte) ' ');
    length += count;
    return this;
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      grow(count);
    }
  }

  private void grow(int count) {
    long needed = (long) length + count;
    if (needed > LARGEST_ARRAY) {
      throw new InvalidInputException(
          ErrorCode.TOO_LARGE, SourceText.NO_POSITION, "the printed result is larger than 2 GiB");
    }
    int capacity = (int) Math.min(LARGEST_ARRAY, needed + needed / 2 + 64);
    budget.allocate(capacity - bytes.length);
    budget.checkDeadline();
    // Nothing can interrupt the copy, so a long one must not start just before the deadline.
    if (capacity > LONG_COPY && budget.nanosLeft() < NANOS_PER_NEW_BYTE * capacity) {
      throw new DeadlineException();
    }
    bytes = Arrays.copyOf(bytes, capacity);
  }

  public int length() {
    return length;
  }

  /** The backing array, of which the first {@link #length} bytes are the text. */
  public byte[] bytes() {
    return bytes;
  }

  /** The text, in order and without a copy. A character may lie across two chunks. */
  public List<ByteBuffer> chunks() {
    return List.of(ByteBuffer.wrap(bytes, 0, length));
  }

  /** The bytes of heap that it takes up. */
  public long capacity() {
    return bytes.length;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }
}
