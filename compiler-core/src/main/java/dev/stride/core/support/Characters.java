package dev.stride.core.support;

/** Classifies ASCII characters with a lookup table, because lexers do so for every byte. */
public final class Characters {
  private static final int WORD = 1;
  private static final int NAME = 2;
  private static final int PUNCTUATION = 4;
  private static final byte[] CLASSES = classify();

  private Characters() {}

  private static byte[] classify() {
    byte[] classes = new byte[256];
    for (int character = 0; character < 128; character++) {
      if (Character.isLetterOrDigit(character) || character == '_') {
        classes[character] = WORD | NAME;
      }
    }
    "-.$".chars().forEach(character -> classes[character] = NAME);
    ",=()[]{}<>*|:".chars().forEach(character -> classes[character] = PUNCTUATION);
    return classes;
  }

  /** Returns true for a letter, a digit or {@code _}. */
  public static boolean isWord(byte character) {
    return (CLASSES[character & 0xFF] & WORD) != 0;
  }

  /** Returns true for a word character or one of {@code - . $}. */
  public static boolean isName(byte character) {
    return (CLASSES[character & 0xFF] & NAME) != 0;
  }

  /** Returns true for a bracket or one of {@code , = * | :}. */
  public static boolean isPunctuation(byte character) {
    return (CLASSES[character & 0xFF] & PUNCTUATION) != 0;
  }

  public static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }
}
