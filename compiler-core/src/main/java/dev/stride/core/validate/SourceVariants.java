package dev.stride.core.validate;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Choices;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.WideBits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The other ways in which the source may resolve its nondeterminism, the likeliest first. */
final class SourceVariants {
  /** If a run freezes no more bits than this, each of their values is tried. */
  private static final int MAX_ENUMERATED_BITS = 6;

  /** A run with more steps than this gets only a few variants. */
  private static final long SHORT_RUN = 50_000;

  private static final int FEW = 4;
  private static final int MANY = 12;

  private final Observation src;
  private final long seed;
  private final boolean freezesFewBits;
  private final List<Choices> all = new ArrayList<>();

  SourceVariants(
      Observation src, Observation tgt, Refinement.Difference difference, InitialState initial) {
    this.src = src;
    this.seed = initial.input.seed();
    long bits = src.machine().choices().frozenBits();
    this.freezesFewBits = bits > 0 && bits <= MAX_ENUMERATED_BITS && src.steps() <= SHORT_RUN;
    if (freezesFewBits) {
      for (int number = 0; number < 1 << MAX_ENUMERATED_BITS; number++) {
        BigInteger digits = BigInteger.valueOf(number);
        freezing((ordinal, used, width) -> digits.shiftRight((int) Math.min(used, Integer.SIZE)));
      }
    } else if (bits > 0) {
      guessFrozen(tgt, difference, initial);
    }
    if (bits == 0 ? !src.machine().nondeterminism().isEmpty() : hasOtherChoices()) {
      IntStream.rangeClosed(1, src.steps() <= SHORT_RUN ? MANY : FEW)
          .forEach(variant -> all.add(new Choices(variant, seed, initial.input.frozen())));
    }
  }

  private boolean hasOtherChoices() {
    return src.machine().nondeterminism().size() > 1;
  }

  private void freezing(Choices.Frozen frozen) {
    all.add(new Choices(0, seed, frozen));
  }

  /** Tries what the target froze, what it computed, and the numbers that the code mentions. */
  private void guessFrozen(
      Observation tgt, Refinement.Difference difference, InitialState initial) {
    List<RuntimeValue> results = tgt.machine().choices().freezeResults();
    freezing(
        (ordinal, used, width) -> ordinal < results.size() ? bitsOf(results.get(ordinal)) : null);
    FuzzDictionary dictionary = initial.pair.dictionary;
    Stream.of(
            Stream.of(difference.actual()).map(SourceVariants::bitsOf),
            Stream.of(BigInteger.ZERO, BigInteger.ONE.negate(), BigInteger.ONE),
            Stream.concat(results.stream(), initial.arguments.stream())
                .map(SourceVariants::bitsOf)
                .limit(MANY),
            Stream.concat(dictionary.thresholds.stream(), dictionary.integers.stream()))
        .flatMap(each -> each)
        .filter(Objects::nonNull)
        .distinct()
        .limit(src.steps() <= SHORT_RUN ? 2 * MANY : 2)
        .forEach(bits -> freezing((ordinal, used, width) -> bits));
    for (int count = 0; count < (src.steps() <= SHORT_RUN ? FEW : 1); count++) {
      SplittableRandom random = new SplittableRandom(seed + count);
      freezing((ordinal, used, width) -> BigInteger.valueOf(random.nextLong()));
    }
  }

  private static @Nullable BigInteger bitsOf(@Nullable RuntimeValue value) {
    return value instanceof Bits || value instanceof WideBits || value instanceof Pointer
        ? Numbers.signed(value)
        : null;
  }

  List<Choices> list() {
    return all;
  }

  /** Returns true if, now that all variants have run, the source has no other behaviour. */
  boolean wereExhaustive() {
    return freezesFewBits
        && !hasOtherChoices()
        && all.stream().allMatch(each -> each.frozenBits() <= MAX_ENUMERATED_BITS);
  }
}
