package dev.stride.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seeded slice of the fuzzing, with bytes changed at random and no guidance. */
class FuzzingTest {
  @ParameterizedTest
  @ValueSource(strings = {"llvm", "mlir", "pipeline"})
  void damagedBytesGiveAResultOrAnError(String target) {
    Random random = new Random(1);
    List<String> seeds = Fuzzing.seeds(target);
    assertThat(seeds).hasSizeGreaterThan(20);
    for (int count = 0; count < 4000; count++) {
      byte[] input =
          (seeds.get(random.nextInt(seeds.size())) + " ").getBytes(StandardCharsets.UTF_8);
      input[random.nextInt(input.length)] =
          random.nextBoolean() ? input[random.nextInt(input.length)] : (byte) random.nextInt();
      Fuzzing.check(target, input);
    }
  }
}
