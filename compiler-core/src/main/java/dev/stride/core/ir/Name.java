package dev.stride.core.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.support.Bytes;
import dev.stride.core.support.Characters;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.TextBuffer;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The name of a value, block, symbol or type. It may contain any bytes, and is usually a slice of
 * the input. Names are interned, so they compare by identity.
 */
public final class Name {
  private final byte[] bytes;
  private final int from;
  private final int length;
  private final long head;
  private final int id;
  private final boolean plain;

  Name(byte[] bytes, int from, int length, int id) {
    this.bytes = bytes;
    this.from = from;
    this.length = length;
    this.id = id;
    this.head = Bytes.head(bytes, from, length);
    this.plain =
        length > 0
            && !Characters.isDigit(bytes[from])
            && Bytes.skipPlain(bytes, from) >= from + length;
  }

  /** Returns a dense id that is unique among the names of one request. */
  public int id() {
    return id;
  }

  public int length() {
    return length;
  }

  public byte byteAt(int index) {
    return bytes[from + index];
  }

  /** Returns true if it has only letters, digits and {@code - . _}, and no leading digit. */
  public boolean isPlain() {
    return plain;
  }

  public boolean startsWith(String ascii) {
    int matched = 0;
    while (matched < Math.min(length, ascii.length()) && byteAt(matched) == ascii.charAt(matched)) {
      matched++;
    }
    return matched == ascii.length();
  }

  public boolean is(String ascii) {
    return length == ascii.length() && startsWith(ascii);
  }

  /** Compares two names lexicographically by unsigned bytes. */
  public int compare(Name other) {
    return Arrays.compareUnsigned(
        bytes, from, from + length, other.bytes, other.from, other.from + other.length);
  }

  /** Compares by unsigned bytes with a string that has one character for each byte. */
  public int compare(String other) {
    for (int index = 0; index < Math.min(length, other.length()); index++) {
      if ((byteAt(index) & 0xFF) != other.charAt(index)) {
        return (byteAt(index) & 0xFF) - other.charAt(index);
      }
    }
    return length - other.length();
  }

  /** Returns a string with one character for each byte. */
  public String toLatin1() {
    return new String(bytes, from, length, ISO_8859_1);
  }

  boolean matches(byte[] other, int otherFrom, int otherLength) {
    return length == otherLength
        && head == Bytes.head(other, otherFrom, length)
        && Bytes.equalAfterHead(bytes, from, other, otherFrom, length);
  }

  byte[] withSuffix(String ascii) {
    byte[] joined = Arrays.copyOfRange(bytes, from, from + length + ascii.length());
    for (int index = 0; index < ascii.length(); index++) {
      joined[length + index] = (byte) ascii.charAt(index);
    }
    return joined;
  }

  /** Appends the raw bytes, without quotes or escapes. */
  public void appendTo(TextBuffer out) {
    if (length <= Long.BYTES) {
      out.appendPacked(head, length);
    } else {
      out.append(bytes, from, length);
    }
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return Spelling.decode(ByteBuffer.wrap(bytes, from, length));
  }
}
