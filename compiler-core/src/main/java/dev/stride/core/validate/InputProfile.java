package dev.stride.core.validate;

import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The distribution from which the values of one input are drawn.
 *
 * @param size the rough magnitude of small integers, and so of trip counts
 * @param abruptCall the index of the external call that throws or does not return, or -1
 */
record InputProfile(
    int size, Integers integers, Reals reals, Set<Feature> features, int abruptCall) {
  /** The distributions of integers, from the simplest to the most complex. */
  enum Integers {
    /** Each argument equals the size, and values in memory are small and non-negative. */
    EQUAL,
    POSITIVE,
    /** Values lie roughly between minus the size and the size. */
    SIGNED,
    /** Most values come from the {@link FuzzDictionary}. */
    DICTIONARY,
    /** Values are small, or near a power of two such as the limits of the type. */
    BOUNDARY,
    RANDOM
  }

  /** The distributions of floats, from the simplest to the most complex. */
  enum Reals {
    /** Values are small integers, whose sums and products are exact. */
    INTEGRAL,
    FRACTIONS,
    /** Values include zeros, infinities, NaNs, extremes and those of the dictionary. */
    SPECIAL
  }

  /** An optional complication, which shrinking tries to remove. */
  enum Feature {
    OVERLAPS(2),
    /** Neighbouring pointers in memory are the bounds of one array, as in {@code std::vector}. */
    RANGES(4),
    NULLS(5),
    CALLEES_WRITE(2),
    CALLEES_FREE(8),
    /** Globals hold generated values, and weak functions are replaced. */
    CHANGED_GLOBALS(2),
    /** Pointers and objects have no more alignment than they are promised to have. */
    MISALIGNED(5),
    POISON(7),
    UNDEF(7),
    /** See {@link Choices#withAlternatives}. */
    ALTERNATIVES(5);

    /** One input in this many has the feature. */
    final int rarity;

    Feature(int rarity) {
      this.rarity = rarity;
    }
  }

  InputProfile with(Feature feature) {
    Set<Feature> more = EnumSet.of(feature);
    more.addAll(features);
    return new InputProfile(size, integers, reals, more, abruptCall);
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  InputProfile without(Feature feature) {
    Set<Feature> rest = EnumSet.noneOf(Feature.class);
    features.stream().filter(each -> each != feature).forEach(rest::add);
    return new InputProfile(size, integers, reals, rest, abruptCall);
  }

  /** Returns poison or undef for one in {@code rarity} of the scalars that may be so, else null. */
  @Nullable RuntimeValue undefined(
      ValueLayout scalar, ValueGuarantee guarantee, int rarity, SplittableRandom random) {
    if ((!has(Feature.POISON) && !has(Feature.UNDEF))
        || guarantee.noUndef()
        || random.nextInt(rarity) > 0) {
      return null;
    }
    return has(Feature.POISON) && (!has(Feature.UNDEF) || random.nextBoolean())
        ? RuntimeValue.POISON
        : scalar.asUndef(scalar.filler());
  }

  /** Returns the offset of a pointer from an address that has every alignment. */
  long misalignment(ValueGuarantee guarantee, SplittableRandom random) {
    return has(Feature.MISALIGNED) && random.nextInt(3) > 0
        ? Math.max(guarantee.alignment(), 1 << random.nextInt(6)) * (2 * random.nextInt(4) + 1)
        : 0;
  }

  /** Returns the profiles that are simpler in one respect. */
  List<InputProfile> simplifications() {
    List<InputProfile> all = new ArrayList<>();
    all.add(new InputProfile(size, integers, reals, features, -1));
    all.add(new InputProfile(size, integers, Reals.INTEGRAL, features, abruptCall));
    if (integers.compareTo(Integers.POSITIVE) > 0) {
      all.add(new InputProfile(size, Integers.POSITIVE, reals, features, abruptCall));
    }
    features.stream().sorted().map(this::without).forEach(all::add);
    all.add(new InputProfile(size / 2, integers, reals, features, abruptCall));
    return all;
  }
}
