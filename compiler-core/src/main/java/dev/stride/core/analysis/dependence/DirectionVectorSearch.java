package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.dependence.AccessModels.Comparison;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the direction vector of two accesses to one array. Two executions first differ in some
 * loop or in none, and each of those cases is a {@link DependenceSystem} of its own.
 */
final class DirectionVectorSearch {
  /** The work limit of each case. Past it, all remaining directions are assumed. */
  private static final int MAX_STEPS = 60_000;

  /** The signs and the distance that have been found for one loop. */
  private static final class Level {
    /** Whether each sign occurs, indexed by the sign plus 1. */
    final boolean[] signs = new boolean[3];

    @Nullable BigInteger distance;
    boolean varies;
    boolean isCarried;

    void add(int sign, @Nullable BigInteger only) {
      signs[sign + 1] = true;
      varies |= only == null || (distance != null && !distance.equals(only));
      distance = only;
    }

    Dependence.Entry toEntry() {
      BigInteger constant = varies ? null : distance;
      return new Dependence.Entry(signs[2], signs[1], signs[0], constant, isCarried);
    }
  }

  private final List<Comparison> comparisons;
  private final List<NestedLoop> common;
  private final ScalarEvolution scev;
  private final Budget budget;
  private final List<Level> found;
  private @Nullable Assumption assumption;

  /** Takes comparisons by falling level. The loops outside the last one carry nothing. */
  DirectionVectorSearch(List<Comparison> comparisons, ScalarEvolution scev, Budget budget) {
    AccessModel source = comparisons.get(0).source().model();
    AccessModel target = comparisons.get(0).target().model();
    int depth = 0;
    while (depth < Math.min(source.loops.size(), target.loops.size())
        && source.loops.get(depth) == target.loops.get(depth)) {
      depth++;
    }
    this.comparisons = comparisons;
    this.common = source.loops.subList(0, depth);
    this.scev = scev;
    this.budget = budget;
    this.found = common.stream().map(loop -> new Level()).toList();
  }

  Dependence run(boolean isOneAccess) {
    boolean isLoopIndependent = false;
    Comparison outermost = comparisons.get(comparisons.size() - 1);
    // An execution does not depend on itself.
    int end = common.size() + (isOneAccess ? 0 : 1);
    for (int level = outermost.level(); level < end; level++) {
      if (!explore(level)) {
        break;
      }
      isLoopIndependent = level == common.size();
    }
    if (isLoopIndependent) {
      found.forEach(each -> each.add(0, BigInteger.ZERO));
    } else if (found.stream().noneMatch(each -> each.isCarried)) {
      return new Dependence.None();
    }
    return new Dependence.Vector(
        found.stream().map(Level::toEntry).toList(), isLoopIndependent, assumption);
  }

  /** Adds what this level carries. Returns false if no outer iteration has any overlap. */
  private boolean explore(int level) {
    WorkLimit steps = new WorkLimit(budget, MAX_STEPS);
    Comparison pair =
        comparisons.stream().filter(each -> each.level() <= level).findFirst().orElseThrow();
    try {
      DependenceSystem system =
          new DependenceSystem(
              pair.source().model(), pair.target().model(), common.subList(0, level), scev, steps);
      if (system.isTriviallyEmpty() || system.set().isEmpty(steps)) {
        return false;
      }
      if (level == common.size()) {
        noteAssumption(system, system.set());
      }
      for (int sign = -1; level < common.size() && sign <= 1; sign += 2) {
        BasicSet carried = withSign(system.set(), system.distance(common.get(level)), sign);
        if (!carried.isEmpty(steps)) {
          markCarried(level);
          noteAssumption(system, carried);
          for (int inner = level; inner < common.size(); inner++) {
            measure(carried, system.distance(common.get(inner)), found.get(inner), steps);
          }
        }
      }
    } catch (WorkLimit.Exhausted exhausted) {
      assumption = assumption != null ? assumption : Assumption.of(Assumption.Kind.WORK_LIMIT);
      assumeAll(level);
    }
    return true;
  }

  private void noteAssumption(DependenceSystem system, BasicSet solutions) {
    if (assumption == null) {
      assumption = system.assumptionIn(solutions, new WorkLimit(budget, MAX_STEPS));
    }
  }

  private void markCarried(int level) {
    found.get(level).isCarried = true;
    found.subList(0, level).forEach(outer -> outer.add(0, BigInteger.ZERO));
  }

  private void assumeAll(int level) {
    if (level < common.size()) {
      markCarried(level);
      found
          .subList(level, found.size())
          .forEach(each -> IntStream.of(-1, 1).forEach(sign -> each.add(sign, null)));
      found.subList(level + 1, found.size()).forEach(each -> each.add(0, null));
    }
  }

  private static BasicSet withSign(BasicSet set, Row distance, int sign) {
    return sign == 0
        ? set.addEquality(distance)
        : set.addComplement(sign < 0 ? distance : distance.negate());
  }

  private static void measure(BasicSet set, Row distance, Level found, WorkLimit steps) {
    IntPredicate isKnown = sign -> found.varies && found.signs[sign + 1];
    IntPredicate isPossible = sign -> !withSign(set, distance, sign).isEmpty(steps);
    int[] signs = IntStream.rangeClosed(-1, 1).filter(isKnown.or(isPossible)).toArray();
    for (int sign : signs) {
      BigInteger only = null;
      if (signs.length == 1 && !found.varies) {
        only =
            sign == 0
                ? BigInteger.ZERO
                : onlyValue(set, sign < 0 ? distance.negate() : distance, steps);
      }
      found.add(sign, (only != null && sign < 0) ? only.negate() : only);
    }
  }

  /** Returns the only value of a positive row, by exponential search, or null if it has more. */
  private static @Nullable BigInteger onlyValue(BasicSet set, Row row, WorkLimit steps) {
    Predicate<BigInteger> reaches =
        bound -> !set.addInequality(row.negate().plus(bound)).isEmpty(steps);
    Predicate<BigInteger> exceeds = bound -> !set.implies(row.negate().plus(bound), steps);
    BigInteger below = BigInteger.ZERO;
    BigInteger above = BigInteger.ONE;
    while (!reaches.test(above)) {
      below = above;
      above = above.shiftLeft(1);
    }
    while (above.subtract(below).compareTo(BigInteger.ONE) > 0 && !exceeds.test(above)) {
      BigInteger middle = below.add(above).shiftRight(1);
      boolean isReached = reaches.test(middle);
      below = isReached ? below : middle;
      above = isReached ? middle : above;
    }
    return exceeds.test(above) ? null : above;
  }
}
