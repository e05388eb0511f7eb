package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.Iterations;
import dev.stride.core.analysis.algebra.Wraps;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.semantics.RegionFlow;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Value;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts one loop, from its bounds or from the tests at its exits. */
final class TripCounts {
  private final Descriptions table;
  private final Algebra algebra;
  private final NestedLoop loop;
  private final Facts guards;

  TripCounts(Descriptions table, NestedLoop loop, Facts guards) {
    this.table = table;
    this.algebra = table.algebra;
    this.loop = loop;
    this.guards = guards;
  }

  /** The values whose expressions are needed. */
  static List<Value> testedValues(NestedLoop loop) {
    return loop.exiting().stream()
        .filter(block -> block.terminator().operandCount() > 0 && loop.alwaysPasses(block))
        .map(block -> block.terminator().operand(0))
        .toList();
  }

  void record() {
    LoopCounts counts =
        loop.shape() instanceof NestedLoop.Counting counting
            ? ofBounds(counting.dimension())
            : ofExits();
    Expression most = counts.total().most();
    table.counts.put(loop, counts);
    algebra.setIterations(
        loop,
        new Iterations(
            guards, most == null ? null : most.number(false), counts.total().symbolicMost()));
  }

  private LoopCounts ofExits() {
    Map<Block, Count> exits = new LinkedHashMap<>();
    for (Block block : loop.exiting()) {
      table.ir.budget().tick();
      exits.put(
          block,
          loop.alwaysPasses(block)
              ? new ExitTests(table, loop, guards, block).count()
              : Count.unknown(Obstacle.SKIPPED_EXIT));
    }
    Count total = Count.earliest(List.copyOf(exits.values()), true, algebra);
    Collection<Count> ends =
        (total.exact() != null && total.exact().isConstant()) ? List.of(total) : exits.values();
    return new LoopCounts(total, exits, tripMultiple(ends), null);
  }

  private LoopCounts ofBounds(RegionFlow.Dimension dimension) {
    Expression lower = new AffineMaps(table).of(dimension.lower());
    Expression upper = new AffineMaps(table).of(dimension.upper());
    if (lower == null
        || upper == null
        || !lower.precedes(loop)
        || !upper.precedes(loop)
        || !table.of(dimension.step()).precedes(loop)) {
      return new LoopCounts(Count.unknown(Obstacle.TOO_COMPLEX), Map.of(), 1, null);
    }
    boolean signed = !dimension.unsigned();
    Expression step = table.of(dimension.step());
    Expression end = algebra.extreme(Kind.extreme(true, signed), lower, upper);
    Expression trips = algebra.ceilingQuotient(algebra.difference(end, lower), step);
    BigInteger distance =
        guards.hull(upper, signed).most().subtract(guards.hull(lower, signed).least());
    for (Expression bound :
        upper.is(Kind.extreme(false, signed)) ? upper.operands() : List.of(upper)) {
      distance = distance.min(guards.hull(algebra.difference(bound, lower), false).most());
    }
    BigInteger most =
        distance.subtract(ONE).max(ZERO).divide(guards.hull(step, signed).least().max(ONE));
    Expression last =
        trips.isConstant(0)
            ? trips
            : algebra.quotient(algebra.plus(algebra.difference(upper, lower), -1), step);
    Count count = Count.exactly(last, most, guards, algebra);
    return new LoopCounts(count, Map.of(), tripMultiple(List.of(count)), trips);
  }

  /** The trip count is that of one of the exits. */
  private long tripMultiple(Collection<Count> counts) {
    BigInteger multiple = ZERO;
    for (Count count : counts) {
      if (count.exact() != null) {
        multiple = multiple.gcd(multipleOfTrips(count.exact()));
      }
    }
    return multiple.bitLength() <= Integer.SIZE
        ? Math.max(1, multiple.longValue())
        : 1L << Math.min(multiple.getLowestSetBit(), Integer.SIZE - 1);
  }

  private BigInteger multipleOfTrips(Expression count) {
    if (count.isConstant()) {
      return count.number(false).add(ONE);
    }
    Expression trips = algebra.plus(count, 1);
    boolean isExact =
        trips.isScaled()
            && algebra.wraps().has(trips, Wraps.UNSIGNED)
            && !guards.bounds(trips).contains(ZERO);
    return isExact
        ? trips.operand(0).number(false)
        : ONE.shiftLeft(algebra.ranges().trailingZeros(trips));
  }
}
