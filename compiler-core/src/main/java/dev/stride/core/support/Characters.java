package dev.stride.core.support;

/** Classes of ASCII characters, looked up in a table because lexers ask for every byte. */
public final class Characters {
  private static final int WORD = 1;
  private static final int PLAIN = 2;
  private static final int NAME = 4;
  private static final byte[] CLASSES = classify();

  private Characters() {}

  private static byte[] classify() {
    byte[] classes = new byte[256];
    for (int character = 0; character < 128; character++) {
      if (Character.isLetterOrDigit(character) || character == '_') {
        classes[character] = WORD | PLAIN | NAME;
      }
    }
    classes['-'] = PLAIN | NAME;
    classes['.'] = PLAIN | NAME;
    classes['$'] = NAME;
    return classes;
  }

  /** A letter, a digit or {@code _}. */
  public static boolean isWord(byte character) {
    return (CLASSES[character & 0xFF] & WORD) != 0;
  }

  /** A word character, {@code -} or {@code .}. */
  public static boolean isPlain(byte character) {
    return (CLASSES[character & 0xFF] & PLAIN) != 0;
  }

  /** A plain character or {@code $}. */
  public static boolean isName(byte character) {
    return (CLASSES[character & 0xFF] & NAME) != 0;
  }

  public static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }
}
