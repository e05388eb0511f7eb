package dev.stride.core.text.mlir;

import dev.stride.core.support.TextBuffer;

/** Prints string literals and names, whose characters each stand for one byte. */
final class StringLiterals {
  static final String HEX_DIGITS = "0123456789ABCDEF";

  private StringLiterals() {}

  static void print(String bytes, TextBuffer out) {
    out.append('"');
    for (int index = 0; index < bytes.length(); index++) {
      char character = bytes.charAt(index);
      if (character == '\\') {
        out.append("\\\\");
      } else if (character < ' ' || character > '~' || character == '"') {
        printHex(character, out.append('\\'));
      } else {
        out.append(character);
      }
    }
    out.append('"');
  }

  static void printHex(int oneByte, TextBuffer out) {
    out.append(HEX_DIGITS.charAt((oneByte >> 4) & 0xF)).append(HEX_DIGITS.charAt(oneByte & 0xF));
  }

  /** Prints a name as a bare identifier if it is one, and otherwise as a string literal. */
  static void printName(String bytes, TextBuffer out) {
    boolean isWord = !bytes.isEmpty() && MlirLexer.startsWord(bytes.charAt(0));
    for (int index = 1; isWord && index < bytes.length(); index++) {
      isWord = MlirLexer.continuesWord(bytes.charAt(index));
    }
    if (isWord) {
      out.append(bytes);
    } else {
      print(bytes, out);
    }
  }
}
