package dev.stride.core.validate;

import dev.stride.core.machine.Choices;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Bytes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Determines one input. The contents of memory follow from the seed and the profile. */
record TrialInput(long seed, InputProfile profile, List<Choice> arguments) {
  /** The choice of argument for one parameter. */
  sealed interface Choice {}

  /** A number or a null pointer. */
  record Fixed(RuntimeValue value) implements Choice {}

  /** A vector, aggregate or opaque value, which is generated from the seed. */
  record Generated() implements Choice {}

  /** A pointer or memref at a byte offset in the buffer of the parameter {@code owner}. */
  record IntoBuffer(int owner, long offset, List<Long> sizes) implements Choice {}

  record IntoGlobal(MemoryObject global) implements Choice {}

  /** Returns the choices with which both versions start, so that equal code gives equal results. */
  Choices choices() {
    return new Choices(0, seed, frozen())
        .withAlternatives(profile.has(InputProfile.Feature.ALTERNATIVES));
  }

  Choices.Frozen frozen() {
    return (ordinal, used, width) ->
        switch ((int) (seed & 3)) {
          case 0 -> null;
          case 1 -> BigInteger.valueOf(-((seed >> 2) & 1));
          default -> BigInteger.valueOf(Bytes.mix(seed + ordinal));
        };
  }

  /** Returns random numbers that depend only on the input and on a name. */
  SplittableRandom random(String name) {
    return new SplittableRandom(Bytes.mix(seed + name.hashCode()));
  }

  TrialInput with(int index, Choice choice) {
    List<Choice> changed = new ArrayList<>(arguments);
    changed.set(index, choice);
    return new TrialInput(seed, profile, changed);
  }

  TrialInput with(InputProfile other) {
    return new TrialInput(seed, other, arguments);
  }
}
