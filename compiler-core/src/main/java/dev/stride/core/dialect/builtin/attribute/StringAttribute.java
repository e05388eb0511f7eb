package dev.stride.core.dialect.builtin.attribute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.ir.Attribute;
import dev.stride.core.support.Spelling;
import java.nio.ByteBuffer;

/** A string of bytes, written {@code "text"}. Each character of the value holds one byte. */
public record StringAttribute(String value) implements Attribute {
  /** Decodes a string of bytes into text for a message. */
  public static String decode(String bytes) {
    return Spelling.decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1)));
  }
}
