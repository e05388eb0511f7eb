package dev.stride.core.dialect.builtin.attribute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.ir.Attribute;

/** {@code "text"}, with one character for each byte. */
public record StringAttribute(String value) implements Attribute {
  /** For people to read. */
  public static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}
