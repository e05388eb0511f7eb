package dev.stride.core.ir.interfaces;

import dev.stride.core.support.TextBuffer;
import dev.stride.core.support.WordTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keyword flags of instructions, such as {@code nsw}, as bits of {@link Operation#flags}. */
public final class Flags {
  /** The keyword of each bit from the lowest up, which is also the order in which they print. */
  private static final List<String> WORDS =
      List.of(
          """
          inbounds nusw nuw nsw exact disjoint nneg samesign reassoc nnan ninf nsz arcp contract \
          afn weak volatile inalloca swifterror\
          """
              .split(" "));

  public static final int INBOUNDS = bit("inbounds");
  public static final int NUSW = bit("nusw");
  public static final int NUW = bit("nuw");
  public static final int NSW = bit("nsw");
  public static final int EXACT = bit("exact");
  public static final int DISJOINT = bit("disjoint");
  public static final int NNEG = bit("nneg");
  public static final int SAMESIGN = bit("samesign");
  public static final int REASSOC = bit("reassoc");
  public static final int NNAN = bit("nnan");
  public static final int NINF = bit("ninf");
  public static final int WEAK = bit("weak");
  public static final int VOLATILE = bit("volatile");
  public static final int INALLOCA = bit("inalloca");
  public static final int SWIFTERROR = bit("swifterror");

  /** The union of all fast-math flags. */
  public static final int FAST = 2 * bit("afn") - bit("reassoc");

  public static final WordTable<Integer> BY_WORD = byWord();

  private Flags() {}

  private static int bit(String word) {
    return 1 << WORDS.indexOf(word);
  }

  private static WordTable<Integer> byWord() {
    Map<String, Integer> flags = new HashMap<>();
    WORDS.forEach(word -> flags.put(word, bit(word)));
    flags.put("fast", FAST);
    flags.put("inbounds", INBOUNDS | NUSW);
    return new WordTable<>(flags);
  }

  /** Prints each flag after a space, except those that another flag implies. */
  public static void print(int flags, TextBuffer out) {
    int rest = (flags & INBOUNDS) == 0 ? flags : flags & ~NUSW;
    if ((rest & FAST) == FAST) {
      out.append(" fast");
      rest &= ~FAST;
    }
    for (; rest != 0; rest &= rest - 1) {
      out.append(' ').append(WORDS.get(Integer.numberOfTrailingZeros(rest)));
    }
  }
}
