package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing run of UTF-8 bytes that printers write into. Its growth counts against the budget. */
public final class TextBuffer {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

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

  /** Appends a number in decimal. */
  public TextBuffer append(long number) {
    if (number < 0 || number >= 1_000_000_000) {
      return append(Long.toString(number));
    }
    int rest = (int) number;
    int digits = 1;
    for (int limit = 10; rest >= limit; limit *= 10) {
      digits++;
    }
    reserve(digits);
    byte[] target = bytes;
    int first = length;
    for (int at = first + digits - 1; at > first; at--) {
      int quotient = rest / 10;
      target[at] = (byte) ('0' + rest - quotient * 10);
      rest = quotient;
    }
    target[first] = (byte) ('0' + rest);
    length = first + digits;
    return this;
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
    bytes = Arrays.copyOf(bytes, capacity);
  }

  public int length() {
    return length;
  }

  /** The backing array, of which the first {@link #length} bytes are the text. */
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }
}
