package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.Wraps;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.function.UnaryOperator;

/**
 * Counts for how long a counter stays below a bound. One that has to stay above it is the mirror
 * image: "before", "past" and "end" here are all in the direction that the counter has to move.
 */
final class OrderedTest {
  private final CounterTest test;
  private final Algebra algebra;
  private final Facts guards;
  private final Fact stays;
  private final boolean ascends;
  private final boolean signed;
  private final int width;

  /** Whether wrapping would make the test undefined. */
  private final boolean promised;

  /** How far it moves in the right direction, and the values of that. */
  private final Expression stride;

  private final Interval strides;

  OrderedTest(CounterTest test, Fact stays, int flags) {
    this.test = test;
    this.algebra = test.algebra;
    this.guards = test.guards;
    this.stays = stays;
    this.ascends = stays.ascends();
    this.signed = stays.condition().isSigned();
    this.width = stays.left().width();
    this.promised = (flags & Wraps.of(signed)) != 0 && (signed || ascends);
    Expression step = stays.left().step();
    this.stride = ascends ? step : algebra.negation(step);
    this.strides = forward(guards.hull(step, signed || !promised));
  }

  /** Numbers as they lie along the counter's way. */
  private Interval forward(Interval numbers) {
    return ascends ? numbers : numbers.times(ONE.negate());
  }

  private Interval placesOf(Expression expression) {
    return forward(guards.hull(expression, signed));
  }

  private Interval allPlaces() {
    return forward(Interval.ofWidth(width, signed));
  }

  private Expression ahead(Expression from, Expression distance) {
    return ascends ? algebra.sum(from, distance) : algebra.difference(from, distance);
  }

  private Expression distance(Expression from, Expression to) {
    return ascends ? algebra.difference(to, from) : algebra.difference(from, to);
  }

  private boolean isBefore(Expression first, Expression second, boolean strictly) {
    return guards.imply(Fact.ordered(first, second, ascends, strictly, signed));
  }

  Count count() {
    Expression start = stays.left().start();
    Expression bound = stays.right();
    boolean isFixed = bound.precedes(test.loop);
    if (!strides.isPositive()
        && !(promised && isFixed && strides.most().signum() > 0 && test.mustFail())) {
      return Count.unknown(Obstacle.UNKNOWN_DIRECTION);
    } else if (stays.isStrict()) {
      return untilReached(start, placesOf(start), bound, placesOf(bound));
    }
    Interval limits = placesOf(bound).plus(ONE);
    Interval earlier = placesOf(start).plus(ONE.negate());
    boolean canStartEarlier = promised && allPlaces().contains(earlier);
    // If the bound were the last value, this test would never fail.
    if (allPlaces().contains(limits)
        || (isFixed && (test.mustFail() || (promised && !canStartEarlier && test.aloneEnds())))) {
      return untilReached(
          start,
          placesOf(start),
          ahead(bound, algebra.constant(width, 1)),
          limits.clamp(allPlaces()));
    } else if (canStartEarlier) {
      return untilReached(
          ahead(start, algebra.constant(width, -1)), earlier, bound, placesOf(bound));
    }
    return promised ? widened(limits) : Count.unknown(Obstacle.MAY_WRAP);
  }

  /** In a wider type there is room past any bound. */
  private Count widened(Interval limits) {
    UnaryOperator<Expression> wide = narrow -> algebra.resize(narrow, 2 * width, signed);
    Expression start = wide.apply(stays.left().start());
    Expression bound = wide.apply(stays.right());
    Expression counter = algebra.recurrence(test.loop, start, wide.apply(stays.left().step()), 0);
    return new OrderedTest(test, new Fact(stays.condition(), counter, bound), Wraps.of(signed))
        .untilReached(
            start,
            placesOf(stays.left().start()),
            ahead(bound, algebra.constant(2 * width, 1)),
            limits);
  }

  private Count untilReached(Expression start, Interval starts, Expression limit, Interval limits) {
    boolean hasRoom = allPlaces().contains(limits.most().add(strides.most()).subtract(ONE));
    boolean isFixed = limit.precedes(test.loop);
    BigInteger leastStride = strides.least().max(ONE);
    BigInteger most =
        limits
            .most()
            .subtract(starts.least())
            .max(ZERO)
            .add(leastStride)
            .subtract(ONE)
            .divide(leastStride);
    boolean landsInside =
        start.isConstant()
            && stride.isConstant()
            && allPlaces().contains(starts.least().add(most.multiply(leastStride)));
    // With such a stride, a counter that wraps comes back to the values that it has had.
    boolean wouldRepeat = isPowerOfTwo() && isFixed;
    if (!(promised || hasRoom || landsInside || (wouldRepeat && test.mustFail()))) {
      return Count.unknown(Obstacle.MAY_WRAP);
    } else if (!isFixed) {
      return Count.atMost(algebra.constant(width, most), Obstacle.VARYING_BOUND);
    }
    return test.exactly(
        steps(start, limit, hasRoom, starts.most().compareTo(limits.least()) <= 0), most);
  }

  private boolean isPowerOfTwo() {
    return stride.isConstant() && stride.number(false).bitCount() == 1;
  }

  private Expression steps(
      Expression start, Expression limit, boolean hasRoom, boolean startsInTime) {
    Expression divisor = test.safeDivisor(stride, start, limit);
    if (strides.isPositive() && divisor == stride) {
      // A loop that tests at its end is usually guarded by the same test, one step earlier.
      Expression previous = ahead(start, algebra.negation(stride));
      if (isBefore(previous, limit, true)
          && (stride.isConstant(1) || isBefore(previous, start, true))) {
        return algebra.quotient(algebra.plus(distance(previous, limit), -1), divisor);
      }
    }
    boolean reaches =
        startsInTime
            || isBefore(start, limit, false)
            || (!stays.isStrict() && isBefore(stays.left().start(), stays.right(), false));
    Expression end = reaches ? limit : algebra.extreme(Kind.extreme(ascends, signed), limit, start);
    Expression distance = distance(start, end);
    return canRoundByAdding(start, distance, hasRoom)
        ? algebra.quotient(algebra.sum(distance, algebra.plus(stride, -1)), divisor)
        : algebra.ceilingQuotient(distance, divisor);
  }

  /** Whether adding one less than the stride cannot overflow, in the cases where opt does so. */
  private boolean canRoundByAdding(Expression start, Expression distance, boolean hasRoom) {
    if (!stride.isConstant() || (ascends && !isPowerOfTwo())) {
      return stride.isConstant() && (start == stride || start == algebra.plus(stride, -1));
    }
    return hasRoom
        || guards.hull(distance, false).plus(strides.most().subtract(ONE)).fits(width, false)
        || (isPowerOfTwo() && test.aloneEnds());
  }
}
