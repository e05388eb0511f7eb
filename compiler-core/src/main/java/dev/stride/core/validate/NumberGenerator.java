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
record NumberGenerator(FuzzDictionary dictionary, InputProfile profile) {
  private static final int ATTEMPTS = 8;

  /** Returns a number that meets the guarantee. An argument, often a trip count, is rarely 0. */
  RuntimeValue generate(
      ValueLayout scalar, ValueGuarantee guarantee, boolean isArgument, SplittableRandom random) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      RuntimeValue value =
          scalar.type() instanceof FloatType type
              ? floating(type, random)
              : Numbers.of(integer(scalar.width(), isArgument, random), scalar.width());
      if (guarantee.admits(value, scalar)) {
        return value;
      }
    }
    if (guarantee.ranges().size() < 2) {
      return scalar.type() instanceof FloatType type ? Floats.of(1, type) : scalar.zero();
    }
    BigInteger bound =
        guarantee.ranges().get(random.nextInt(2)).add(BigInteger.valueOf(random.nextInt(-2, 3)));
    return Numbers.of(
        guarantee.admits(Numbers.of(bound, scalar.width()), scalar)
            ? bound
            : guarantee.ranges().get(0),
        scalar.width());
  }

  private BigInteger integer(int width, boolean isArgument, SplittableRandom random) {
    int size = profile.size();
    if (width <= 1) {
      return BigInteger.valueOf(random.nextInt(2));
    }
    BigInteger small =
        BigInteger.valueOf(
            isArgument && size > 0
                ? random.nextInt(1, size + 1)
                : random.nextInt(Math.max(size, 3) + 1));
    BigInteger signed = BigInteger.valueOf(random.nextInt(-size - 1, size + 2));
    return switch (profile.integers()) {
      case EQUAL -> BigInteger.valueOf(isArgument ? size : random.nextInt(Math.max(size, 2)));
      case POSITIVE -> small;
      case SIGNED -> signed;
      case DICTIONARY ->
          random.nextInt(3) == 0
              ? small
              : pick(
                      random.nextInt(4) == 0 ? dictionary.integers : dictionary.thresholds,
                      signed,
                      random)
                  .add(random.nextInt(5) == 0 ? highBit(width, random) : BigInteger.ZERO);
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

  /** Returns a bit that a truncation or a small multiplication would lose. */
  private static BigInteger highBit(int width, SplittableRandom random) {
    return BigInteger.ONE.shiftLeft(random.nextInt(4) == 0 ? width / 2 : width - 1);
  }

  private static BigInteger bits(int width, SplittableRandom random) {
    byte[] bytes = new byte[width / Byte.SIZE + 1];
    random.nextBytes(bytes);
    return Numbers.signed(Numbers.of(new BigInteger(bytes), width));
  }

  private RuntimeValue floating(FloatType type, SplittableRandom random) {
    double plain =
        profile.reals() == InputProfile.Reals.INTEGRAL
            ? random.nextInt(profile.integers() == InputProfile.Integers.SIGNED ? -4 : 1, 8)
            : random.nextDouble(-2, 2);
    if (profile.reals() != InputProfile.Reals.SPECIAL || random.nextInt(3) == 0) {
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
          default -> pick(dictionary.floats, 1.0, random);
        };
    return Floats.of(random.nextInt(3) == 0 ? -magnitude : magnitude, type);
  }
}
