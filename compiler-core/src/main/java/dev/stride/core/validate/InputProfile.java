package dev.stride.core.validate;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The kind of values that one input is made of.
 *
 * @param size about how large its small integers are, and so its trip counts
 * @param throwingCall which call of a function outside the module throws, counting from 0; or -1
 */
record InputProfile(
    int size, Integers integers, Reals reals, Set<Feature> features, int throwingCall) {
  /** From the plainest on. */
  enum Integers {
    /** Each argument is the size, and each cell is less. */
    EQUAL,
    POSITIVE,
    /** From minus the size to the size. */
    SIGNED,
    /** Mostly those that the function compares with. */
    MENTIONED,
    /** Small ones, and the ends of the type's ranges. */
    BOUNDARY,
    RANDOM
  }

  /** From the plainest on. */
  enum Reals {
    /** Sums and products of these are exact. */
    WHOLE,
    FRACTIONS,
    /** Zeros, infinities, NaNs, the ends of the range, and those that the function mentions. */
    SPECIAL
  }

  /** What makes an input harder to follow. */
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

  /** Those that are plainer in one way. */
  List<InputProfile> simplifications() {
    List<InputProfile> all =
        new ArrayList<>(
            List.of(
                new InputProfile(size, integers, reals, features, -1),
                new InputProfile(size, integers, Reals.WHOLE, features, throwingCall)));
    if (integers.compareTo(Integers.POSITIVE) > 0) {
      all.add(new InputProfile(size, Integers.POSITIVE, reals, features, throwingCall));
    }
    features.stream().sorted().map(this::without).forEach(all::add);
    all.add(new InputProfile(size / 2, integers, reals, features, throwingCall));
    return all;
  }
}
