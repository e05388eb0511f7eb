package dev.stride.core.dialect.builtin.attribute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.ir.Attribute;
import dev.stride.core.support.Spelling;
import java.nio.ByteBuffer;

/** {@code "text"}, with one character for each byte. */
public record StringAttribute(String value) implements Attribute {
  /** For people to read. */
  public static String decode(String bytes) {
    return Spelling.decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1)));
  }
}
