package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/**
 * Captures input that is printed back verbatim. The output must be UTF-8, so an invalid byte
 * becomes an escape if it is inside a string literal, and is an error anywhere else.
 */
public final class VerbatimText {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final byte[] text;
  private final Budget budget;
  private final StringBuilder kept = new StringBuilder();
  private int at;
  private boolean isInString;
  private boolean isEscaped;

  private VerbatimText(byte[] text, int from, Budget budget) {
    this.text = text;
    this.at = from;
    this.budget = budget;
  }

  /** Returns a slice, which starts outside any string, with one character for each byte. */
  public static String of(byte[] text, int from, int to, Budget budget) {
    for (int at = from; at < to; at++) {
      if (text[at] < 0) {
        return new VerbatimText(text, from, budget).upTo(to);
      }
    }
    return new String(text, from, to - from, ISO_8859_1);
  }

  private String upTo(int to) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer ignored = CharBuffer.allocate(256);
    while (at < to) {
      budget.tick();
      ByteBuffer rest = ByteBuffer.wrap(text, at, to - at);
      CoderResult result = decoder.reset().decode(rest, ignored.clear(), true);
      while (at < rest.position()) {
        copy();
      }
      if (result.isError()) {
        escape();
      }
    }
    return kept.toString();
  }

  private void copy() {
    char next = (char) (text[at++] & 0xFF);
    isInString ^= next == '"' && !isEscaped;
    isEscaped = isInString && next == '\\' && !isEscaped;
    kept.append(next);
  }

  private void escape() {
    String digits = HEX.toHexDigits(text[at]);
    if (!isInString || isEscaped) {
      throw new InvalidInputException(
          ErrorCode.NOT_TEXT,
          at,
          "the byte 0x" + digits + " is not UTF-8, and has no escape here; save the file as UTF-8");
    }
    budget.allocate(digits.length());
    kept.append('\\').append(digits);
    at++;
  }
}
