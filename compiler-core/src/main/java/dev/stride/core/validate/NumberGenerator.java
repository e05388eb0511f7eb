package dev.stride.core.validate;

import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;

/** Generates random integers and floats from the distribution of a profile. */
record NumberGenerator(FuzzDictionary vocabulary, InputProfile mix) {
  private static final int ATTEMPTS = 8;

  /** Returns a number that meets the guarantee. An argument, often a trip count, is rarely 0. */
  RuntimeValue draw(
      ValueLayout scalar, ValueGuarantee promise, boolean isArgument, SplittableRandom random) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      RuntimeValue datum =
          scalar.type() instanceof FloatType type
              ? real(type, random)
              : Numbers.of(integer(scalar.width(), isArgument, random), scalar.width());
      if (promise.admits(datum, scalar)) {
        return datum;
      }
    }
    if (promise.ranges().size() < 2) {
      return scalar.type() instanceof FloatType type ? Floats.of(1, type) : scalar.zero();
    }
    BigInteger bound =
        promise.ranges().get(random.nextInt(2)).add(BigInteger.valueOf(random.nextInt(-2, 3)));
    return Numbers.of(
        promise.admits(Numbers.of(bound, scalar.width()), scalar) ? bound : promise.ranges().get(0),
        scalar.width());
  }

  private BigInteger integer(int width, boolean isArgument, SplittableRandom random) {
    int size = mix.size();
    if (width <= 1) {
      return BigInteger.valueOf(random.nextInt(2));
    }
    BigInteger small =
        BigInteger.valueOf(
            isArgument && size > 0
                ? random.nextInt(1, size + 1)
                : random.nextInt(Math.max(size, 3) + 1));
    BigInteger signed = BigInteger.valueOf(random.nextInt(-size - 1, size + 2));
    return switch (mix.integers()) {
      case EQUAL -> BigInteger.valueOf(isArgument ? size : random.nextInt(Math.max(size, 2)));
      case POSITIVE -> small;
      case SIGNED -> signed;
      case MENTIONED ->
          random.nextInt(3) == 0
              ? small
              : pick(
                  random.nextInt(4) == 0 ? vocabulary.integers : vocabulary.thresholds,
                  signed,
                  random);
      case BOUNDARY ->
          random.nextBoolean() ? boundary(width, random) : random.nextBoolean() ? small : signed;
      case RANDOM ->
          random.nextInt(4) == 0
              ? small
              : bits(width, random).shiftRight(random.nextBoolean() ? 0 : random.nextInt(width));
    };
  }

  private static <T> T pick(List<T> choices, T otherwise, SplittableRandom random) {
    return choices.isEmpty() ? otherwise : choices.get(random.nextInt(choices.size()));
  }

  /** Returns an integer next to a power of two, mostly the sign bit or a power that wraps to 0. */
  private static BigInteger boundary(int width, SplittableRandom random) {
    int power =
        random.nextInt(3) == 0 ? random.nextInt(width) : width - (random.nextInt(3) == 0 ? 0 : 1);
    return BigInteger.ONE
        .shiftLeft(power)
        .add(BigInteger.valueOf(random.nextInt(5) == 0 ? 1 : -random.nextInt(2)));
  }

  private static BigInteger bits(int width, SplittableRandom random) {
    byte[] bytes = new byte[width / Byte.SIZE + 1];
    random.nextBytes(bytes);
    return Numbers.signed(Numbers.of(new BigInteger(bytes), width));
  }

  private RuntimeValue real(FloatType type, SplittableRandom random) {
    double plain =
        mix.reals() == InputProfile.Reals.WHOLE
            ? random.nextInt(mix.integers() == InputProfile.Integers.SIGNED ? -4 : 1, 8)
            : random.nextDouble(-2, 2);
    if (mix.reals() != InputProfile.Reals.SPECIAL || random.nextInt(3) == 0) {
      return Floats.of(plain, type);
    }
    int range = Math.min(type.format().bias(), Double.MAX_EXPONENT);
    double magnitude =
        switch (random.nextInt(10)) {
          case 0, 1 -> 0;
          case 2 -> Double.POSITIVE_INFINITY;
          case 3 -> Double.NaN;
          case 4 -> Math.scalb(1.5, range);
          case 5 -> Math.scalb(1.0, -range - 1);
          case 6 -> Math.scalb(plain, random.nextInt(70));
          default -> pick(vocabulary.floats, 1.0, random);
        };
    return Floats.of(random.nextInt(3) == 0 ? -magnitude : magnitude, type);
  }
}
