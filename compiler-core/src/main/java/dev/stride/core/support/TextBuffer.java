package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A growable buffer of UTF-8 output, whose memory counts against the budget.
 *
 * <p>The text is stored in chunks, because a fragmented heap may have no room for one long array.
 * All chunks but the last are full, so the chunk of an offset is found by division.
 */
public final class TextBuffer {
  /** The chunk size is far below G1's humongous threshold, and wastes little of a region. */
  static final int CHUNK = 64 << 10;

  /** The four digits of each number below 10,000, one per byte, with the thousands lowest. */
  private static final int[] FOUR_DIGITS =
      IntStream.range(0, 10_000)
          .map(n -> (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24)
          .toArray();

  private final Budget budget;
  private final List<byte[]> full = new ArrayList<>();
  private byte[] last;

  /** The number of bytes in use in the last chunk. */
  private int used;

  public TextBuffer(Budget budget, int expectedLength) {
    int size = Math.min(expectedLength, CHUNK);
    budget.allocate(size);
    this.budget = budget;
    this.last = new byte[size];
  }

  /** Appends one ASCII character. */
  public TextBuffer append(char character) {
    if (used == last.length) {
      grow(1);
    }
    last[used++] = (byte) character;
    return this;
  }

  /** Appends ASCII text. */
  @SuppressWarnings("deprecation") // The only way to copy a string's bytes without allocating.
  public TextBuffer append(String ascii) {
    int count = ascii.length();
    if (count > last.length - used) {
      return appendInParts(count, (done, part) -> ascii.getBytes(done, done + part, last, used));
    }
    ascii.getBytes(0, count, last, used);
    used += count;
    return this;
  }

  public TextBuffer appendUnicode(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return append(encoded, 0, encoded.length);
  }

  public TextBuffer append(byte[] source, int from, int count) {
    if (count > last.length - used) {
      return appendInParts(
          count, (done, part) -> System.arraycopy(source, from + done, last, used, part));
    }
    System.arraycopy(source, from, last, used, count);
    used += count;
    return this;
  }

  /** Appends a part of another buffer, or of this one. */
  public TextBuffer append(TextBuffer source, int from, int count) {
    for (int at = from, end = from + count; at < end; ) {
      int part = Math.min(end - at, CHUNK - at % CHUNK);
      append(source.chunkAt(at), at % CHUNK, part);
      at += part;
    }
    return this;
  }

  /** Appends the low {@code count} bytes of {@code packed} in little-endian order. */
  public TextBuffer appendPacked(long packed, int count) {
    if (Long.BYTES > last.length - used) {
      byte[] unpacked = new byte[Long.BYTES];
      Bytes.putLong(unpacked, 0, packed);
      return append(unpacked, 0, count);
    }
    Bytes.putLong(last, used, packed);
    used += count;
    return this;
  }

  /** Appends a number in decimal. */
  public TextBuffer append(long number) {
    if (number < 0 || number >= 10_000 * 10_000) {
      return append(Long.toString(number));
    }
    // Compute all eight digits at once, then shift out the leading zeros.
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
    if (count > last.length - used) {
      return appendInParts(count, (done, part) -> Arrays.fill(last, used, used + part, (byte) ' '));
    }
    Arrays.fill(last, used, used + count, (byte) ' ');
    used += count;
    return this;
  }

  /** Writes {@code part} more bytes into the last chunk, after {@code done} earlier ones. */
  private interface PartWriter {
    void write(int done, int part);
  }

  private TextBuffer appendInParts(int count, PartWriter writer) {
    for (int done = 0; done < count; ) {
      if (used == last.length) {
        grow(count - done);
      }
      int part = Math.min(count - done, last.length - used);
      writer.write(done, part);
      used += part;
      done += part;
    }
    return this;
  }

  /** Makes room for at least one of {@code wanted} bytes. Only the first chunk starts small. */
  private void grow(int wanted) {
    budget.checkDeadline();
    if (last.length < CHUNK) {
      int size = (int) Math.min(CHUNK, 2L * used + wanted + 64);
      budget.allocate(size - last.length);
      last = Arrays.copyOf(last, size);
      return;
    } else if (length() > Integer.MAX_VALUE - CHUNK) {
      throw new InvalidInputException(
          ErrorCode.TOO_LARGE, SourceText.NO_POSITION, "the printed result is larger than 2 GiB");
    }
    budget.allocate(CHUNK);
    full.add(last);
    last = new byte[CHUNK];
    used = 0;
  }

  private byte[] chunkAt(int offset) {
    int index = offset / CHUNK;
    return index < full.size() ? full.get(index) : last;
  }

  public int length() {
    return full.size() * CHUNK + used;
  }

  /** Returns the chunks in order, without copying them. A character may span two chunks. */
  public List<ByteBuffer> chunks() {
    List<ByteBuffer> chunks = new ArrayList<>(full.size() + 1);
    full.forEach(chunk -> chunks.add(ByteBuffer.wrap(chunk)));
    chunks.add(ByteBuffer.wrap(last, 0, used));
    return chunks;
  }

  /** Returns the number of bytes that the chunks occupy. */
  public long capacity() {
    return (long) full.size() * CHUNK + last.length;
  }

  /** Empties the buffer, and releases its memory to the budget. */
  public void discard() {
    budget.release(capacity());
    full.clear();
    last = new byte[0];
    used = 0;
  }

  /** Returns the text from an offset to the end. */
  public String substring(int from) {
    byte[] joined = new byte[length() - from];
    for (int at = from; at < length(); ) {
      int part = Math.min(length() - at, CHUNK - at % CHUNK);
      System.arraycopy(chunkAt(at), at % CHUNK, joined, at - from, part);
      at += part;
    }
    return new String(joined, UTF_8);
  }

  @Override
  public String toString() {
    return full.isEmpty() ? new String(last, 0, used, UTF_8) : substring(0);
  }
}
