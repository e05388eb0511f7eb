package dev.stride.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IdMapTest {
  @Test
  void itAgreesWithAHashMap() {
    Random random = new Random(1);
    IdMap<Integer> ours = new IdMap<>(0);
    Map<Integer, Integer> expected = new HashMap<>();
    for (int step = 0; step < 20_000; step++) {
      int id = random.nextBoolean() ? random.nextInt(5000) : random.nextInt();
      assertThat(ours.get(id)).isEqualTo(expected.get(id));
      ours.put(id, step);
      expected.put(id, step);
    }
    expected.forEach((id, value) -> assertThat(ours.get(id)).isEqualTo(value));
  }
}
