package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.support.Spelling;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Converts a field between text and UTF-8, and refuses what the JDK would silently replace. */
final class Utf8Fields {
  private Utf8Fields() {}

  static String decode(String field, byte[] value) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(value)).toString();
    } catch (CharacterCodingException malformed) {
      throw RefusalException.badRequest("'" + Spelling.abbreviate(field) + "' is not UTF-8 text");
    }
  }

  static byte[] encode(String field, String value) {
    return requireUnicode(field, value).getBytes(UTF_8);
  }

  /** JSON can spell half of a surrogate pair, as Python does for a byte that is not UTF-8. */
  static String requireUnicode(String field, String value) {
    for (int index = 0; index < value.length(); index++) {
      if (Character.isSurrogate(value.charAt(index))
          && Character.isBmpCodePoint(value.codePointAt(index++))) {
        long line = value.chars().limit(index).filter(each -> each == '\n').count() + 1;
        throw RefusalException.badRequest(
            ("'%s' has the unpaired surrogate \\u%04X in line %d, which is no character;"
                    + " send a file that is not UTF-8 as its bytes, in a multipart form")
                .formatted(field, (int) value.charAt(index - 1), line));
      }
    }
    return value;
  }
}
