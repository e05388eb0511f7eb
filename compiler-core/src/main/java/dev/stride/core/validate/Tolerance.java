package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.machine.ResourceMeter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The differences that the source's own nondeterminism excuses. It is learned from runs of the
 * source that choose otherwise, value by value: one that is the same in all of them must be exact,
 * and a float may differ in proportion to how far it moved.
 */
final class Tolerance {
  /**
   * Where a value is observed.
   *
   * @param event the index of the call at which it is observed, or the number of calls at the end
   * @param place an object of the source, the index of an argument or result, or a stream
   */
  record Location(int event, Object place, long offset) {}

  static final Tolerance EXACT = new Tolerance(null, false);

  /** The factor by which the target may be further off than any run of the source. */
  private static final int MARGIN = 8;

  /** A float that moves by more than one part in this many says little about the target. */
  private static final int VAGUE = 16;

  private static final int BYTES_PER_LOCATION = 96;

  private final @Nullable ResourceMeter meter;
  private final boolean hasExtremeInputs;

  /** How far each value has moved. That is infinite for anything but a finite float. */
  private final Map<Location, Double> spreads = new HashMap<>();

  private int firstUnstableEvent = Integer.MAX_VALUE;
  private boolean isLearning;
  private boolean excusedBlindly;
  private int vagueBalance;

  /** With extreme inputs, another order of operations may overflow, and so give any result. */
  Tolerance(@Nullable ResourceMeter meter, boolean hasExtremeInputs) {
    this.meter = meter;
    this.hasExtremeInputs = hasExtremeInputs;
  }

  /** Widens the tolerance by what a comparison of two runs of the source finds. */
  void learn(Supplier<Refinement.@Nullable Difference> comparison) {
    isLearning = true;
    Refinement.Difference inControl = comparison.get();
    isLearning = false;
    if (inControl != null) {
      firstUnstableEvent = Math.min(firstUnstableEvent, inControl.event());
    }
  }

  /** Returns the first difference of a comparison that is not excused, or null. */
  Refinement.@Nullable Difference apply(Supplier<Refinement.@Nullable Difference> comparison) {
    excusedBlindly = false;
    vagueBalance = 0;
    Refinement.Difference difference = comparison.get();
    if (difference != null && difference.event() >= firstUnstableEvent) {
      excusedBlindly = true;
      return null;
    }
    return difference;
  }

  /** Returns true if the last {@link #apply} excused only floats, and mostly by a small margin. */
  boolean wasClose() {
    return !excusedBlindly && vagueBalance <= 0;
  }

  /** Returns true if a value that is not a float may differ. */
  boolean allows(Location location) {
    if (isLearning) {
      widen(location, Double.POSITIVE_INFINITY);
      return true;
    }
    boolean isUnstable = spreads.containsKey(location);
    if (isUnstable) {
      excusedBlindly = true;
    }
    return isUnstable;
  }

  /** Returns true if a float may differ in this way. */
  boolean allows(Location location, double src, double tgt) {
    double distance = src == tgt ? 0 : Math.abs(src - tgt);
    if (isLearning) {
      widen(location, Double.isNaN(distance) ? Double.POSITIVE_INFINITY : distance);
      return true;
    }
    Double spread = spreads.get(location);
    if (spread != null && Double.isFinite(spread) && distance <= MARGIN * spread) {
      vagueBalance += spread > Math.abs(src) / VAGUE && distance > 0 ? 1 : -1;
      return true;
    }
    return spread != null && (hasExtremeInputs || Double.isInfinite(spread)) && allows(location);
  }

  private void widen(Location location, double spread) {
    if (!spreads.containsKey(location)) {
      requireNonNull(meter).allocate(BYTES_PER_LOCATION);
    }
    spreads.merge(location, spread, Math::max);
  }
}
