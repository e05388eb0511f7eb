package dev.stride.core.text.mlir;

import dev.stride.core.support.TextBuffer;

/** Writes strings and names, whose characters each stand for a byte. */
final class Quoting {
  static final String HEX_DIGITS = "0123456789ABCDEF";

  private Quoting() {}

  static void string(String bytes, TextBuffer out) {
    out.append('"');
    for (int index = 0; index < bytes.length(); index++) {
      char character = bytes.charAt(index);
      if (character == '\\') {
        out.append("\\\\");
      } else if (character < ' ' || character > '~' || character == '"') {
        hexadecimal(character, out.append('\\'));
      } else {
        out.append(character);
      }
    }
    out.append('"');
  }

  static void hexadecimal(int oneByte, TextBuffer out) {
    out.append(HEX_DIGITS.charAt((oneByte >> 4) & 0xF)).append(HEX_DIGITS.charAt(oneByte & 0xF));
  }

  /** In quotes only if it is not a word. */
  static void name(String bytes, TextBuffer out) {
    boolean isWord = !bytes.isEmpty() && MlirScanner.startsWord(bytes.charAt(0));
    for (int index = 1; isWord && index < bytes.length(); index++) {
      isWord = MlirScanner.continuesWord(bytes.charAt(index));
    }
    if (isWord) {
      out.append(bytes);
    } else {
      string(bytes, out);
    }
  }
}
