package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.LoopProperties;
import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Computes a loop's {@link BackedgeTakenInfo}, from its bounds or its exit conditions. */
final class BackedgeTakenCounter {
  private final ValueTable table;
  private final SCEVFactory factory;
  private final NestedLoop loop;
  private final Facts guards;

  BackedgeTakenCounter(ValueTable table, NestedLoop loop, Facts guards) {
    this.table = table;
    this.factory = table.factory;
    this.loop = loop;
    this.guards = guards;
  }

  /** Returns the exit conditions whose SCEVs the computation needs. */
  static List<Value> exitConditions(NestedLoop loop) {
    return loop.exiting().stream()
        .filter(block -> block.terminator().numOperands() > 0 && loop.dominatesLatches(block))
        .map(block -> block.terminator().operand(0))
        .toList();
  }

  void record() {
    BackedgeTakenInfo counts =
        loop.shape() instanceof NestedLoop.Counting counting
            ? ofBounds(counting.dimension())
            : ofExits();
    SCEV max = counts.total().constantMax();
    BigInteger count = max == null ? null : max.number(false);
    table.counts.put(loop, counts);
    factory.setLoopProperties(
        loop, new LoopProperties(guards, count, counts.total().symbolicMax()));
  }

  private BackedgeTakenInfo ofExits() {
    Map<Block, ExitLimit> exits = new LinkedHashMap<>();
    for (Block block : loop.exiting()) {
      table.ir.budget().tick();
      exits.put(
          block,
          loop.dominatesLatches(block)
              ? new ConditionExitLimit(table, loop, guards, block).count()
              : ExitLimit.couldNotCompute(CouldNotCompute.SKIPPED_EXIT));
    }
    ExitLimit total = ExitLimit.earliest(List.copyOf(exits.values()), true, factory);
    Collection<ExitLimit> ends =
        (total.exact() != null && total.exact().isConstant()) ? List.of(total) : exits.values();
    return new BackedgeTakenInfo(total, exits, tripMultiple(ends), null);
  }

  private BackedgeTakenInfo ofBounds(RegionFlow.Dimension dimension) {
    SCEV lower = new AffineMapBuilder(table).of(dimension.lower());
    SCEV upper = new AffineMapBuilder(table).of(dimension.upper());
    SCEV step = table.of(dimension.step());
    if (lower == null
        || upper == null
        || !lower.isInvariantIn(loop)
        || !upper.isInvariantIn(loop)
        || !step.isInvariantIn(loop)) {
      return new BackedgeTakenInfo(
          ExitLimit.couldNotCompute(CouldNotCompute.TOO_COMPLEX), Map.of(), 1, null);
    }
    boolean signed = !dimension.unsigned();
    SCEV end = factory.minMaxExpr(Kind.minMax(true, signed), lower, upper);
    SCEV trips = factory.udivCeil(factory.minus(end, lower), step);
    BigInteger distance =
        guards.range(upper, signed).max().subtract(guards.range(lower, signed).min());
    for (SCEV bound : upper.flatten(Kind.minMax(false, signed))) {
      distance = distance.min(guards.range(factory.minus(bound, lower), false).max());
    }
    BigInteger max =
        distance.subtract(ONE).max(ZERO).divide(guards.range(step, signed).min().max(ONE));
    SCEV last =
        trips.isConstant(0)
            ? trips
            : factory.udivExpr(factory.plus(factory.minus(upper, lower), -1), step);
    ExitLimit count = ExitLimit.exactly(last, max, guards, factory);
    return new BackedgeTakenInfo(count, Map.of(), tripMultiple(List.of(count)), trips);
  }

  /** Returns a divisor of the trip count, which is the trip count of one of the given exits. */
  private long tripMultiple(Collection<ExitLimit> counts) {
    BigInteger multiple = ZERO;
    for (ExitLimit count : counts) {
      if (count.exact() != null) {
        multiple = multiple.gcd(multipleOfTrips(count.exact()));
      }
    }
    return multiple.bitLength() <= Integer.SIZE
        ? Math.max(1, multiple.longValue())
        : 1L << Math.min(multiple.getLowestSetBit(), Integer.SIZE - 1);
  }

  private BigInteger multipleOfTrips(SCEV count) {
    if (count.isConstant()) {
      return count.number(false).add(ONE);
    }
    SCEV trips = factory.plus(count, 1);
    boolean isExact =
        trips.isScaled()
            && factory.noWrap().has(trips, NoWrapFlags.NUW)
            && !guards.ranges(trips).contains(ZERO);
    return isExact
        ? trips.operand(0).number(false)
        : ONE.shiftLeft(factory.ranges().trailingZeros(trips));
  }
}
