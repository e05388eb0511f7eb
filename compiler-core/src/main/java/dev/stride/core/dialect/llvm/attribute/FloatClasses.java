package dev.stride.core.dialect.llvm.attribute;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Maps between the keywords of {@code nofpclass} and the bits of LLVM's {@code FPClassTest}. */
public final class FloatClasses {
  /** The keywords. Each comes before the narrower classes that it includes. */
  public static final List<String> WORDS =
      List.of(
          "all nan snan qnan inf ninf pinf zero nzero pzero sub nsub psub norm nnorm pnorm"
              .split(" "));

  private static final List<Integer> BITS =
      List.of(1023, 3, 1, 2, 516, 4, 512, 96, 32, 64, 144, 16, 128, 264, 8, 256);

  private FloatClasses() {}

  /** Returns the mask for keywords that are separated by spaces. */
  public static int parse(String words) {
    return Arrays.stream(words.split(" "))
        .mapToInt(word -> BITS.get(WORDS.indexOf(word)))
        .reduce(0, (left, right) -> left | right);
  }

  /** Returns the keywords for a mask, preferring the wider classes. */
  public static String describe(long bits) {
    StringJoiner text = new StringJoiner(" ");
    long rest = bits;
    for (int index = 0; index < WORDS.size(); index++) {
      if ((rest & BITS.get(index)) == BITS.get(index)) {
        text.add(WORDS.get(index));
        rest &= ~BITS.get(index);
      }
    }
    return text.toString();
  }
}
