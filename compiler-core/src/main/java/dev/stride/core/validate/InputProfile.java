package dev.stride.core.validate;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The distribution from which the values of one input are drawn.
 *
 * @param size the rough magnitude of small integers, and so of trip counts
 * @param throwingCall the index of the external call that throws, or -1
 */
record InputProfile(
    int size, Integers integers, Reals reals, Set<Feature> features, int throwingCall) {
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
    OVERLAPS,
    NULLS,
    CALLEES_WRITE,
    CHANGED_GLOBALS
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  InputProfile without(Feature feature) {
    Set<Feature> rest = EnumSet.noneOf(Feature.class);
    features.stream().filter(each -> each != feature).forEach(rest::add);
    return new InputProfile(size, integers, reals, rest, throwingCall);
  }

  /** Returns the profiles that are simpler in one respect. */
  List<InputProfile> simplifications() {
    List<InputProfile> all = new ArrayList<>();
    all.add(new InputProfile(size, integers, reals, features, -1));
    all.add(new InputProfile(size, integers, Reals.INTEGRAL, features, throwingCall));
    if (integers.compareTo(Integers.POSITIVE) > 0) {
      all.add(new InputProfile(size, Integers.POSITIVE, reals, features, throwingCall));
    }
    features.stream().sorted().map(this::without).forEach(all::add);
    all.add(new InputProfile(size / 2, integers, reals, features, throwingCall));
    return all;
  }
}
