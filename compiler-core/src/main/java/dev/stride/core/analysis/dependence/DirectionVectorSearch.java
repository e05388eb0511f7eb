package dev.stride.core.analysis.dependence;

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
 * Finds the vector of two accesses to one array. Their executions first differ at some loop, or at
 * none, and each of those cases is a {@link DependenceSystem} of its own.
 */
final class DirectionVectorSearch {
  /** For each case. When they run out, all that is left of it is assumed. */
  private static final int STEPS = 60_000;

  /** What has been found of one loop's distance. */
  private static final class Found {
    /** By sign plus 1. */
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

  private final AccessModel source;
  private final AccessModel target;
  private final List<NestedLoop> common;
  private final ScalarEvolution evolution;
  private final Budget budget;
  private final List<Found> found;

  DirectionVectorSearch(
      AccessModel source, AccessModel target, ScalarEvolution evolution, Budget budget) {
    int depth = 0;
    while (depth < Math.min(source.loops.size(), target.loops.size())
        && source.loops.get(depth) == target.loops.get(depth)) {
      depth++;
    }
    this.source = source;
    this.target = target;
    this.common = source.loops.subList(0, depth);
    this.evolution = evolution;
    this.budget = budget;
    this.found = common.stream().map(loop -> new Found()).toList();
  }

  Dependence run() {
    boolean meets = false;
    // An execution does not depend on itself.
    for (int level = 0; level < common.size() + (source == target ? 0 : 1); level++) {
      if (!explore(level)) {
        break;
      }
      meets = level == common.size();
    }
    if (meets) {
      found.forEach(each -> each.add(0, BigInteger.ZERO));
    } else if (found.stream().noneMatch(each -> each.isCarried)) {
      return new Dependence.None();
    }
    return new Dependence.Vector(found.stream().map(Found::toEntry).toList(), meets);
  }

  /** Says whether they can meet at all within one iteration of the loops before this level. */
  private boolean explore(int level) {
    WorkLimit steps = new WorkLimit(budget, STEPS);
    try {
      DependenceSystem meeting =
          new DependenceSystem(source, target, common.subList(0, level), evolution, steps);
      if (meeting.isPlainlyEmpty() || meeting.set().isEmpty(steps)) {
        return false;
      }
      for (int sign = -1; level < common.size() && sign <= 1; sign += 2) {
        BasicSet carried = withSign(meeting.set(), meeting.distance(common.get(level)), sign);
        if (!carried.isEmpty(steps)) {
          noteCarried(level);
          for (int inner = level; inner < common.size(); inner++) {
            measure(carried, meeting.distance(common.get(inner)), found.get(inner), steps);
          }
        }
      }
    } catch (WorkLimit.Exhausted exhausted) {
      assumeAll(level);
    }
    return true;
  }

  private void noteCarried(int level) {
    found.get(level).isCarried = true;
    found.subList(0, level).forEach(outer -> outer.add(0, BigInteger.ZERO));
  }

  private void assumeAll(int level) {
    if (level < common.size()) {
      noteCarried(level);
      found
          .subList(level, found.size())
          .forEach(each -> IntStream.of(-1, 1).forEach(sign -> each.add(sign, null)));
      found.subList(level + 1, found.size()).forEach(each -> each.add(0, null));
    }
  }

  private static BasicSet withSign(BasicSet set, Row distance, int sign) {
    return sign == 0
        ? set.whereZero(distance)
        : set.whereNegative(sign < 0 ? distance : distance.negate());
  }

  private static void measure(BasicSet set, Row distance, Found found, WorkLimit steps) {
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

  /** Of a row that is positive; null if it has several. It doubles a bound and then bisects. */
  private static @Nullable BigInteger onlyValue(BasicSet set, Row row, WorkLimit steps) {
    Predicate<BigInteger> reaches =
        bound -> !set.whereNonNegative(row.negate().plus(bound)).isEmpty(steps);
    Predicate<BigInteger> passes = bound -> !set.implies(row.negate().plus(bound), steps);
    BigInteger below = BigInteger.ZERO;
    BigInteger above = BigInteger.ONE;
    while (!reaches.test(above)) {
      below = above;
      above = above.shiftLeft(1);
    }
    while (above.subtract(below).compareTo(BigInteger.ONE) > 0 && !passes.test(above)) {
      BigInteger middle = below.add(above).shiftRight(1);
      boolean isReached = reaches.test(middle);
      below = isReached ? below : middle;
      above = isReached ? middle : above;
    }
    return passes.test(above) ? null : above;
  }
}
