package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;

/** Quotes the input in error messages, and suggests corrections for misspelt names. */
public final class Spelling {
  private static final int MAX_QUOTED = 200;

  private Spelling() {}

  /** Returns the text, truncated with an ellipsis if it is too long for a message. */
  public static String abbreviate(String text) {
    return text.length() <= MAX_QUOTED
        ? text
        : text.substring(0, text.offsetByCodePoints(MAX_QUOTED, -1)) + "...";
  }

  /**
   * Decodes a name as UTF-8. An invalid byte becomes an escape such as {@code \E9}, since U+FFFD
   * would make different names equal.
   */
  public static String decode(ByteBuffer bytes) {
    String plain =
        new String(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), UTF_8);
    if (plain.indexOf(0xFFFD) < 0) {
      return plain;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer text = CharBuffer.allocate(3 * bytes.remaining());
    while (decoder.decode(bytes, text, true).isError()) {
      text.put('\\').put(HexFormat.of().withUpperCase().toHexDigits(bytes.get()));
    }
    return text.flip().toString();
  }

  /** Returns a message that a name is unknown, with the nearest known name, however far. */
  public static String unknown(String what, String name, Collection<String> known) {
    String advice =
        nearest(name, known).map(each -> "the nearest is '" + each + "'").orElse("there are none");
    return "unknown " + what + " '" + abbreviate(name) + "'; " + advice;
  }

  private static Optional<String> nearest(String word, Collection<String> candidates) {
    return candidates.stream().min(Comparator.comparingInt(new EditDistance(word)::to));
  }

  /** Returns true if the word could be a misspelling of one of the candidates. */
  public static boolean isNearOneOf(String word, Collection<String> candidates) {
    int limit = Math.min(3, Math.max(1, (word.length() + 1) / 3));
    return candidates.stream()
        .mapToInt(new EditDistance(word)::to)
        .anyMatch(edits -> edits <= limit);
  }

  /** Returns a "did you mean" clause if a candidate is close, or else an empty string. */
  public static String suggestion(String word, Collection<String> candidates) {
    return nearest(word, candidates)
        .filter(candidate -> new EditDistance(word).to(candidate) <= Math.max(1, word.length() / 3))
        .map(candidate -> "; did you mean '" + candidate + "'?")
        .orElse("");
  }
}
