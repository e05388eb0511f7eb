package dev.stride.core.dialect.llvm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stride.core.support.Spelling;
import dev.stride.core.support.TextBuffer;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Encodes and decodes the escapes in LLVM's strings: {@code \\} and hexadecimal {@code \XX}. */
public final class Escapes {
  private static final String DIGITS = "0123456789ABCDEF";

  private Escapes() {}

  /** Returns true if the byte is printed without an escape. */
  public static boolean isLiteral(byte character) {
    return character >= ' ' && character < 0x7F && character != '"' && character != '\\';
  }

  /** Returns true if no byte in the range is or needs an escape. */
  public static boolean isLiteral(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!isLiteral(text[at])) {
        return false;
      }
    }
    return true;
  }

  public static void append(byte character, TextBuffer out) {
    if (isLiteral(character)) {
      out.append((char) character);
    } else if (character == '\\') {
      out.append("\\\\");
    } else {
      appendHexadecimal(character, out);
    }
  }

  public static void appendHexadecimal(byte character, TextBuffer out) {
    out.append('\\')
        .append(DIGITS.charAt(character >> 4 & 0xF))
        .append(DIGITS.charAt(character & 0xF));
  }

  public static void append(ByteBuffer bytes, TextBuffer out) {
    for (int index = bytes.position(); index < bytes.limit(); index++) {
      append(bytes.get(index), out);
    }
  }

  /** Returns the unescaped bytes of a range. If it has no escapes, the result shares the array. */
  public static ByteBuffer decode(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] != '\\') {
      at++;
    }
    if (at == to) {
      return ByteBuffer.wrap(text, from, to - from);
    }
    ByteBuffer bytes = ByteBuffer.allocate(to - from).put(text, from, at - from);
    while (at < to) {
      boolean escapes = text[at] == '\\' && at + 1 < to;
      if (escapes
          && at + 2 < to
          && HexFormat.isHexDigit(text[at + 1])
          && HexFormat.isHexDigit(text[at + 2])) {
        bytes.put(
            (byte)
                (HexFormat.fromHexDigit(text[at + 1]) << 4 | HexFormat.fromHexDigit(text[at + 2])));
        at += 3;
      } else {
        bytes.put(text[at]);
        at += escapes && text[at + 1] == '\\' ? 2 : 1;
      }
    }
    return bytes.flip();
  }

  /** Unescapes a string and decodes it as UTF-8. */
  public static String decode(String escaped) {
    return Spelling.decode(decode(escaped.getBytes(US_ASCII), 0, escaped.length()));
  }
}
