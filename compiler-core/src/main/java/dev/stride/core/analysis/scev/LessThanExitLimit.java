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
  private final SCEVFactory factory;
  private final Facts guards;
  private final Fact stays;
  private final boolean ascends;
  private final boolean signed;
  private final int width;

  /** Whether a no-wrap flag makes the test undefined once the induction variable wraps. */
  private final boolean noWrap;

  /** The step towards the bound, and its range. */
  private final SCEV stride;

  private final Interval strides;

  LessThanExitLimit(CompareExitLimit test, Fact stays, int flags) {
    this.test = test;
    this.factory = test.factory;
    this.guards = test.guards;
    this.stays = stays;
    this.ascends = stays.isLess();
    this.signed = stays.predicate().isSigned();
    this.width = stays.left().width();
    this.noWrap = (flags & NoWrapFlags.of(signed)) != 0 && (signed || ascends);
    SCEV step = stays.left().step();
    this.stride = ascends ? step : factory.negative(step);
    this.strides = forward(guards.range(step, signed || !noWrap));
  }

  /** Negates a range if the induction variable descends. */
  private Interval forward(Interval range) {
    return ascends ? range : range.times(ONE.negate());
  }

  private Interval rangeOf(SCEV expr) {
    return forward(guards.range(expr, signed));
  }

  private Interval typeRange() {
    return forward(Interval.ofWidth(width, signed));
  }

  private SCEV ahead(SCEV from, SCEV distance) {
    return ascends ? factory.addExpr(from, distance) : factory.minus(from, distance);
  }

  private SCEV distance(SCEV from, SCEV to) {
    return ascends ? factory.minus(to, from) : factory.minus(from, to);
  }

  private boolean isBefore(SCEV first, SCEV second, boolean strictly) {
    return guards.imply(Fact.ordered(first, second, ascends, strictly, signed));
  }

  ExitLimit count() {
    SCEV start = stays.left().start();
    SCEV bound = stays.right();
    boolean isInvariant = bound.isInvariantIn(test.loop);
    if (!strides.isPositive()
        && !(noWrap && isInvariant && strides.max().signum() > 0 && test.mustFail())) {
      return ExitLimit.couldNotCompute(CouldNotCompute.UNKNOWN_DIRECTION);
    } else if (stays.isStrict()) {
      return untilReached(start, rangeOf(start), bound, rangeOf(bound));
    }
    Interval limits = rangeOf(bound).plus(ONE);
    Interval earlier = rangeOf(start).plus(ONE.negate());
    boolean canStartEarlier = noWrap && typeRange().contains(earlier);
    // If the bound were the last value of its type, this test would never fail.
    if (typeRange().contains(limits)
        || (isInvariant
            && (test.mustFail() || (noWrap && !canStartEarlier && test.controlsOnlyExit())))) {
      SCEV end = ahead(bound, factory.constant(width, 1));
      return untilReached(start, rangeOf(start), end, limits.clamp(typeRange()));
    } else if (canStartEarlier) {
      return untilReached(
          ahead(start, factory.constant(width, -1)), earlier, bound, rangeOf(bound));
    }
    return noWrap ? widened(limits) : ExitLimit.couldNotCompute(CouldNotCompute.MAY_WRAP);
  }

  /** Counts in a type of twice the width, where one past the bound cannot overflow. */
  private ExitLimit widened(Interval limits) {
    UnaryOperator<SCEV> wide = narrow -> factory.resize(narrow, 2 * width, signed);
    SCEV start = wide.apply(stays.left().start());
    SCEV bound = wide.apply(stays.right());
    SCEV iv = factory.addRecExpr(test.loop, start, wide.apply(stays.left().step()), 0);
    Fact wideTest = new Fact(stays.predicate(), iv, bound);
    return new LessThanExitLimit(test, wideTest, NoWrapFlags.of(signed))
        .untilReached(
            start,
            rangeOf(stays.left().start()),
            ahead(bound, factory.constant(2 * width, 1)),
            limits);
  }

  private ExitLimit untilReached(SCEV start, Interval starts, SCEV limit, Interval limits) {
    boolean hasRoom = typeRange().contains(limits.max().add(strides.max()).subtract(ONE));
    boolean isInvariant = limit.isInvariantIn(test.loop);
    BigInteger minStride = strides.min().max(ONE);
    BigInteger farthest = limits.max().subtract(starts.min()).max(ZERO);
    BigInteger max = farthest.add(minStride).subtract(ONE).divide(minStride);
    boolean landsInside =
        start.isConstant()
            && stride.isConstant()
            && typeRange().contains(starts.min().add(max.multiply(minStride)));
    // With such a stride, wrapping only repeats earlier values, so the loop would not end.
    boolean wouldRepeat = stride.isPowerOfTwo() && isInvariant;
    if (!(noWrap || hasRoom || landsInside || (wouldRepeat && test.mustFail()))) {
      return ExitLimit.couldNotCompute(CouldNotCompute.MAY_WRAP);
    } else if (!isInvariant) {
      return ExitLimit.atMost(factory.constant(width, max), CouldNotCompute.VARYING_BOUND);
    }
    return test.exactly(
        steps(start, limit, hasRoom, starts.max().compareTo(limits.min()) <= 0), max);
  }

  private SCEV steps(SCEV start, SCEV limit, boolean hasRoom, boolean startsInTime) {
    SCEV divisor = test.safeDivisor(stride, start, limit);
    if (strides.isPositive() && divisor == stride) {
      // A rotated loop is usually guarded by the same test, one step earlier.
      SCEV previous = ahead(start, factory.negative(stride));
      if (isBefore(previous, limit, true)
          && (stride.isConstant(1) || isBefore(previous, start, true))) {
        return factory.udivExpr(factory.plus(distance(previous, limit), -1), divisor);
      }
    }
    boolean reaches =
        startsInTime
            || isBefore(start, limit, false)
            || (!stays.isStrict() && isBefore(stays.left().start(), stays.right(), false));
    SCEV end = reaches ? limit : factory.minMaxExpr(Kind.minMax(ascends, signed), limit, start);
    SCEV distance = distance(start, end);
    return canRoundByAdding(start, distance, hasRoom)
        ? factory.udivExpr(factory.addExpr(distance, factory.plus(stride, -1)), divisor)
        : factory.udivCeil(distance, divisor);
  }

  /** Returns true if adding {@code stride - 1} cannot overflow, in the cases that LLVM uses. */
  private boolean canRoundByAdding(SCEV start, SCEV distance, boolean hasRoom) {
    if (!stride.isConstant() || (ascends && !stride.isPowerOfTwo())) {
      return stride.isConstant() && (start == stride || start == factory.plus(stride, -1));
    }
    return hasRoom
        || guards.range(distance, false).plus(strides.max().subtract(ONE)).fits(width, false)
        || (stride.isPowerOfTwo() && test.controlsOnlyExit());
  }
}
