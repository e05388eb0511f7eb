package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.function.UnaryOperator;

/**
 * Computes the exit limit of an inequality, like LLVM's {@code howManyLessThans} and {@code
 * howManyGreaterThans}. The second mirrors the first, so "before" and "ahead" refer to the
 * direction in which the induction variable must move.
 */
final class LessThanExitLimit {
  private final CompareExitLimit test;
  private final SCEVFactory algebra;
  private final Facts guards;
  private final Fact stays;
  private final boolean ascends;
  private final boolean signed;
  private final int width;

  /** Whether a no-wrap flag makes the test undefined once the induction variable wraps. */
  private final boolean promised;

  /** The step towards the bound, and its range. */
  private final SCEV stride;

  private final Interval strides;

  LessThanExitLimit(CompareExitLimit test, Fact stays, int flags) {
    this.test = test;
    this.algebra = test.algebra;
    this.guards = test.guards;
    this.stays = stays;
    this.ascends = stays.ascends();
    this.signed = stays.condition().isSigned();
    this.width = stays.left().width();
    this.promised = (flags & NoWrapFlags.of(signed)) != 0 && (signed || ascends);
    SCEV step = stays.left().step();
    this.stride = ascends ? step : algebra.negation(step);
    this.strides = forward(guards.hull(step, signed || !promised));
  }

  /** Negates a range if the induction variable descends. */
  private Interval forward(Interval numbers) {
    return ascends ? numbers : numbers.times(ONE.negate());
  }

  private Interval placesOf(SCEV expression) {
    return forward(guards.hull(expression, signed));
  }

  private Interval allPlaces() {
    return forward(Interval.ofWidth(width, signed));
  }

  private SCEV ahead(SCEV from, SCEV distance) {
    return ascends ? algebra.sum(from, distance) : algebra.difference(from, distance);
  }

  private SCEV distance(SCEV from, SCEV to) {
    return ascends ? algebra.difference(to, from) : algebra.difference(from, to);
  }

  private boolean isBefore(SCEV first, SCEV second, boolean strictly) {
    return guards.imply(Fact.ordered(first, second, ascends, strictly, signed));
  }

  ExitLimit count() {
    SCEV start = stays.left().start();
    SCEV bound = stays.right();
    boolean isFixed = bound.precedes(test.loop);
    if (!strides.isPositive()
        && !(promised && isFixed && strides.max().signum() > 0 && test.mustFail())) {
      return ExitLimit.unknown(CouldNotCompute.UNKNOWN_DIRECTION);
    } else if (stays.isStrict()) {
      return untilReached(start, placesOf(start), bound, placesOf(bound));
    }
    Interval limits = placesOf(bound).plus(ONE);
    Interval earlier = placesOf(start).plus(ONE.negate());
    boolean canStartEarlier = promised && allPlaces().contains(earlier);
    // If the bound were the last value of its type, this test would never fail.
    if (allPlaces().contains(limits)
        || (isFixed && (test.mustFail() || (promised && !canStartEarlier && test.aloneEnds())))) {
      SCEV end = ahead(bound, algebra.constant(width, 1));
      return untilReached(start, placesOf(start), end, limits.clamp(allPlaces()));
    } else if (canStartEarlier) {
      return untilReached(
          ahead(start, algebra.constant(width, -1)), earlier, bound, placesOf(bound));
    }
    return promised ? widened(limits) : ExitLimit.unknown(CouldNotCompute.MAY_WRAP);
  }

  /** Counts in a type of twice the width, where one past the bound cannot overflow. */
  private ExitLimit widened(Interval limits) {
    UnaryOperator<SCEV> wide = narrow -> algebra.resize(narrow, 2 * width, signed);
    SCEV start = wide.apply(stays.left().start());
    SCEV bound = wide.apply(stays.right());
    SCEV counter = algebra.recurrence(test.loop, start, wide.apply(stays.left().step()), 0);
    Fact wideTest = new Fact(stays.condition(), counter, bound);
    return new LessThanExitLimit(test, wideTest, NoWrapFlags.of(signed))
        .untilReached(
            start,
            placesOf(stays.left().start()),
            ahead(bound, algebra.constant(2 * width, 1)),
            limits);
  }

  private ExitLimit untilReached(SCEV start, Interval starts, SCEV limit, Interval limits) {
    boolean hasRoom = allPlaces().contains(limits.max().add(strides.max()).subtract(ONE));
    boolean isFixed = limit.precedes(test.loop);
    BigInteger leastStride = strides.min().max(ONE);
    BigInteger farthest = limits.max().subtract(starts.min()).max(ZERO);
    BigInteger most = farthest.add(leastStride).subtract(ONE).divide(leastStride);
    boolean landsInside =
        start.isConstant()
            && stride.isConstant()
            && allPlaces().contains(starts.min().add(most.multiply(leastStride)));
    // With such a stride, wrapping only repeats earlier values, so the loop would not end.
    boolean wouldRepeat = stride.isPowerOfTwo() && isFixed;
    if (!(promised || hasRoom || landsInside || (wouldRepeat && test.mustFail()))) {
      return ExitLimit.unknown(CouldNotCompute.MAY_WRAP);
    } else if (!isFixed) {
      return ExitLimit.atMost(algebra.constant(width, most), CouldNotCompute.VARYING_BOUND);
    }
    return test.exactly(
        steps(start, limit, hasRoom, starts.max().compareTo(limits.min()) <= 0), most);
  }

  private SCEV steps(SCEV start, SCEV limit, boolean hasRoom, boolean startsInTime) {
    SCEV divisor = test.safeDivisor(stride, start, limit);
    if (strides.isPositive() && divisor == stride) {
      // A rotated loop is usually guarded by the same test, one step earlier.
      SCEV previous = ahead(start, algebra.negation(stride));
      if (isBefore(previous, limit, true)
          && (stride.isConstant(1) || isBefore(previous, start, true))) {
        return algebra.quotient(algebra.plus(distance(previous, limit), -1), divisor);
      }
    }
    boolean reaches =
        startsInTime
            || isBefore(start, limit, false)
            || (!stays.isStrict() && isBefore(stays.left().start(), stays.right(), false));
    SCEV end = reaches ? limit : algebra.extreme(Kind.extreme(ascends, signed), limit, start);
    SCEV distance = distance(start, end);
    return canRoundByAdding(start, distance, hasRoom)
        ? algebra.quotient(algebra.sum(distance, algebra.plus(stride, -1)), divisor)
        : algebra.ceilingQuotient(distance, divisor);
  }

  /** Returns true if adding {@code stride - 1} cannot overflow, in the cases that LLVM uses. */
  private boolean canRoundByAdding(SCEV start, SCEV distance, boolean hasRoom) {
    if (!stride.isConstant() || (ascends && !stride.isPowerOfTwo())) {
      return stride.isConstant() && (start == stride || start == algebra.plus(stride, -1));
    }
    return hasRoom
        || guards.hull(distance, false).plus(strides.max().subtract(ONE)).fits(width, false)
        || (stride.isPowerOfTwo() && test.aloneEnds());
  }
}
