package dev.stride.core.math.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.math.set.SmallOmegaTest.Answer;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the test on machine integers against the full one, on sets too large to enumerate. */
class SmallOmegaTestTest {
  private static final int SYSTEMS = 6000;

  private final Random random = new Random(1);

  /** Most numbers are small. The others lie around the limits, or far beyond them. */
  private long number(int rarity, int maxBits) {
    return random.nextInt(rarity) == 0
        ? random.nextLong() >> (Long.SIZE - 1 - random.nextInt(maxBits))
        : random.nextInt(5) - 2;
  }

  private Row row(int variables) {
    long[] coefficients = new long[variables];
    for (int count = 0; count < 3; count++) {
      coefficients[random.nextInt(variables)] = number(40, 36);
    }
    return Row.of(number(8, 64), coefficients);
  }

  @Test
  void eachAnswerIsThatOfTheFullTest() {
    Map<Answer, Integer> counts = new EnumMap<>(Answer.class);
    for (int count = 0; count < SYSTEMS; count++) {
      int variables = 1 + random.nextInt(5);
      List<Row> zeros = Lists.tabulate(random.nextInt(2), index -> row(variables));
      List<Row> rows = Lists.tabulate(random.nextInt(8), index -> row(variables));
      WorkLimit steps = new WorkLimit(Budget.unlimited(), 1_000_000);
      Answer answer = SmallOmegaTest.hasSolution(zeros, rows, steps);
      if (answer != Answer.UNKNOWN) {
        assertThat(answer == Answer.YES)
            .as("%s = 0, %s >= 0", zeros, rows)
            .isEqualTo(new OmegaTest(steps).hasSolution(zeros, rows));
      }
      counts.merge(answer, 1, Integer::sum);
    }
    assertThat(counts)
        .hasSize(3)
        .allSatisfy((answer, count) -> assertThat(count).isGreaterThan(SYSTEMS / 20));
  }
}
