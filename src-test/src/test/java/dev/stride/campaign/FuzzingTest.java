package dev.stride.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A seeded slice of the fuzzing, with bytes changed at random and no guidance. */
class FuzzingTest {
  @ParameterizedTest
  @CsvSource({"llvm, 4000", "mlir, 4000", "pipeline, 2000", "command, 500"})
  void damagedBytesGiveAResultOrAnError(String name, int runs) {
    FuzzingTarget target = FuzzingTarget.named(name);
    List<String> seeds = target.seeds();
    Random random = new Random(1);
    int accepted = 0;
    for (int count = 0; count < runs; count++) {
      byte[] input = seeds.get(random.nextInt(seeds.size())).getBytes(UTF_8);
      input[random.nextInt(input.length)] =
          random.nextBoolean() ? input[random.nextInt(input.length)] : (byte) random.nextInt();
      accepted += target.check(input) ? 1 : 0;
    }
    assertThat(accepted).isBetween(runs / 50, runs / 2);
  }
}
