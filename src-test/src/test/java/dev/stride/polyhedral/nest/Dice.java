package dev.stride.polyhedral.nest;

import java.util.List;
import java.util.SplittableRandom;

/** The seeded choices of one kernel. */
final class Dice {
  private final SplittableRandom random;

  /** The chance of each departure from a plain rectangular nest. */
  private final double oddness;

  Dice(long seed) {
    this.random = new SplittableRandom(seed);
    this.oddness = pick(0.03, 0.06, 0.12, 0.2);
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> T among(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  boolean odd(double factor) {
    return chance(oddness * factor);
  }
}
