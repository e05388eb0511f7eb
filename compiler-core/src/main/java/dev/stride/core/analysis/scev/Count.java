package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Algebra;
import java.math.BigInteger;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Facts;
import java.util.function.Function;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import dev.stride.core.analysis.algebra.Expression.Kind;

/**
 * How often a loop's back edge is taken before one test ends it, if nothing else does first. Counts
 * are unsigned.
 *
 * @param most a constant that it does not exceed
 * @param symbolicMost likewise, but only where that is not poison
 * @param obstacle why there is no exact count
 */
public record Count(@Nullable Expression exact, @Nullable Expression most, @Nullable Expression symbolicMost, @Nullable Obstacle obstacle) {
  /** Of a test that never ends the loop. */
  static final Count NEVER = unknown(Obstacle.NO_EXIT);

  static Count unknown(Obstacle obstacle) {
    return new Count(null, null, null, obstacle);
  }

  static Count atMost(Expression most, Obstacle obstacle) {
    return new Count(null, most, most, obstacle);
  }

  /** @param limit a number that it does not exceed, beyond what its range under the guards says */
  static Count exactly(Expression count, @Nullable BigInteger limit, Facts guards, Algebra algebra) {
    if (!Algebra.isWithinLimits(count)) {
      return unknown(Obstacle.TOO_COMPLEX);
    }
    BigInteger most = guards.mostOf(count);
    return new Count(count, count.isConstant() ? count : algebra.constant(count.width(), limit == null ? most : most.min(limit)), count, null);
  }

  /**
   * Of whichever test ends the loop first.
   *
   * @param inSequence whether each is reached only past those before it, and may be poison otherwise
   */
  static Count earliest(List<Count> all, boolean inSequence, Algebra algebra) {
    List<Count> counts = all.stream().filter(count -> count.obstacle != Obstacle.NO_EXIT).toList();
    if (counts.size() <= 1) {
      return counts.isEmpty() ? NEVER : counts.get(0);
    }
    Kind kind = inSequence ? Kind.SEQUENTIAL_MINIMUM : Kind.UNSIGNED_MINIMUM;
    Obstacle obstacle = counts.stream().map(Count::obstacle).filter(Objects::nonNull).findFirst().orElse(null);
    Expression most = least(counts, Count::most, Kind.UNSIGNED_MINIMUM, algebra);
    Expression symbolicMost = least(counts, Count::symbolicMost, kind, algebra);
    if (symbolicMost != null && !Algebra.isWithinLimits(symbolicMost)) {
      return new Count(null, most, most, Obstacle.TOO_COMPLEX);
    }
    return new Count(obstacle == null ? symbolicMost : null, most, symbolicMost, obstacle);
  }

  private static @Nullable Expression least(List<Count> counts, Function<Count, @Nullable Expression> part, Kind kind, Algebra algebra) {
    List<Expression> known = counts.stream().map(part).filter(Objects::nonNull).toList();
    int width = known.stream().mapToInt(Expression::width).max().orElse(0);
    return known.isEmpty() ? null : algebra.extreme(kind, known.stream().map(each -> algebra.resize(each, width, false)).toList());
  }
}
