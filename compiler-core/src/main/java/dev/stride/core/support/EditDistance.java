package dev.stride.core.support;

/**
 * Measures how many edits turn one word into others. It ignores case, counts the swap of two
 * neighbours as one edit, and looks at the first 64 characters only.
 *
 * <p>This is Myers' bit-parallel algorithm with Hyyrö's transpositions. A column of the usual table
 * is held as the rows at which it rises and falls, so each character takes a few instructions. That
 * matters because a misspelt name is compared with hundreds of known ones.
 */
final class EditDistance {
  /** For each value of a character's low and high byte, the places in the word that have it. */
  private final long[] placesByLowByte = new long[256];

  private final long[] placesByHighByte = new long[256];
  private long places;

  EditDistance(String word) {
    for (int at = 0; at < Math.min(word.length(), Long.SIZE); at++) {
      char letter = Character.toLowerCase(word.charAt(at));
      placesByLowByte[letter & 0xFF] |= 1L << at;
      placesByHighByte[letter >> 8] |= 1L << at;
      places |= 1L << at;
    }
  }

  int to(String other) {
    int length = Math.min(other.length(), Long.SIZE);
    long rises = -1;
    long falls = 0;
    long sameAsDiagonal = 0;
    long previousMatches = 0;
    for (int at = 0; at < length; at++) {
      char letter = Character.toLowerCase(other.charAt(at));
      long matches = placesByLowByte[letter & 0xFF] & placesByHighByte[letter >> 8];
      long swaps = ((~sameAsDiagonal & matches) << 1) & previousMatches;
      sameAsDiagonal = (((matches & rises) + rises) ^ rises) | matches | falls | swaps;
      long risesAcross = ((falls | ~(sameAsDiagonal | rises)) << 1) | 1;
      long fallsAcross = (sameAsDiagonal & rises) << 1;
      rises = fallsAcross | ~(sameAsDiagonal | risesAcross);
      falls = risesAcross & sameAsDiagonal;
      previousMatches = matches;
    }
    return length + Long.bitCount(rises & places) - Long.bitCount(falls & places);
  }
}
