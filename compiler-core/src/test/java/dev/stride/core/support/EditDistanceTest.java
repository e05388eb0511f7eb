package dev.stride.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EditDistanceTest {
  /** The last two share a low byte with 'a' and a high byte with each other. */
  private static final String LETTERS = "abcAšţ";

  @Test
  void agreesWithTheWholeTable() {
    Random random = new Random(1);
    for (int count = 0; count < 5000; count++) {
      int longest = count % 5 == 0 ? 80 : 7;
      String left = word(random, longest);
      String right = word(random, longest);
      assertThat(new EditDistance(left).to(right))
          .as("%s to %s", left, right)
          .isEqualTo(byTable(compared(left), compared(right)));
    }
  }

  private static String word(Random random, int longest) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(longest), 0, LETTERS.length())
        .forEach(at -> word.append(LETTERS.charAt(at)));
    return word.toString();
  }

  private static char[] compared(String word) {
    return word.substring(0, Math.min(word.length(), 64)).toLowerCase(Locale.ROOT).toCharArray();
  }

  private static int byTable(char[] left, char[] right) {
    int[][] cost = new int[left.length + 1][right.length + 1];
    for (int i = 0; i <= left.length; i++) {
      for (int j = 0; j <= right.length; j++) {
        int best = i + j;
        if (i > 0 && j > 0) {
          int replace = cost[i - 1][j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1);
          best = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        }
        if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
          best = Math.min(best, cost[i - 2][j - 2] + 1);
        }
        cost[i][j] = best;
      }
    }
    return cost[left.length][right.length];
  }
}
