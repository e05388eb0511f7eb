package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.algebra.Facts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How often a loop's back edge is taken before one test ends it, if nothing else does first. Counts
 * are unsigned.
 *
 * @param most a constant that it does not exceed
 * @param symbolicMost likewise, but only where that is not poison
 * @param obstacle why there is no exact count
 */
public record Count(
    @Nullable Expression exact,
    @Nullable Expression most,
    @Nullable Expression symbolicMost,
    @Nullable Obstacle obstacle) {
  private static final int MOST_COMBINED = 64;

  /** Of a test that never ends the loop. */
  static final Count NEVER = unknown(Obstacle.NO_EXIT);

  static Count unknown(Obstacle obstacle) {
    return new Count(null, null, null, obstacle);
  }

  static Count atMost(Expression most, Obstacle obstacle) {
    return new Count(null, most, most, obstacle);
  }

  /** {@code limit} is a maximum that its range under the guards may not show. */
  static Count exactly(
      Expression count, @Nullable BigInteger limit, Facts guards, Algebra algebra) {
    if (!Algebra.isWithinLimits(count)) {
      return unknown(Obstacle.TOO_COMPLEX);
    }
    BigInteger most = guards.mostOf(count);
    return new Count(
        count,
        count.isConstant()
            ? count
            : algebra.constant(count.width(), limit == null ? most : most.min(limit)),
        count,
        null);
  }

  /**
   * Of whichever test ends the loop first.
   *
   * @param inSequence whether each is reached only past those before it, and may be poison
   *     otherwise
   */
  static Count earliest(List<Count> all, boolean inSequence, Algebra algebra) {
    List<Count> counts = new ArrayList<>(all);
    counts.removeIf(count -> count.obstacle == Obstacle.NO_EXIT);
    if (counts.size() <= 1) {
      return counts.isEmpty() ? NEVER : counts.get(0);
    }
    Kind kind = inSequence ? Kind.SEQUENTIAL_MINIMUM : Kind.UNSIGNED_MINIMUM;
    Obstacle obstacle =
        counts.stream().map(Count::obstacle).filter(Objects::nonNull).findFirst().orElse(null);
    int width =
        counts.stream()
            .map(Count::most)
            .filter(Objects::nonNull)
            .mapToInt(Expression::width)
            .max()
            .orElse(0);
    Expression most =
        counts.stream()
            .map(Count::most)
            .filter(Objects::nonNull)
            .map(each -> each.number(false))
            .min(Comparator.naturalOrder())
            .map(number -> algebra.constant(width, number))
            .orElse(null);
    List<Expression> bounds =
        counts.stream()
            .map(Count::symbolicMost)
            .filter(Objects::nonNull)
            .map(each -> algebra.resize(each, width, false))
            .toList();
    Expression symbolicMost =
        (bounds.isEmpty() || bounds.size() > MOST_COMBINED) ? null : algebra.extreme(kind, bounds);
    if (most != null && (symbolicMost == null || !Algebra.isWithinLimits(symbolicMost))) {
      return atMost(most, Obstacle.TOO_COMPLEX);
    }
    return new Count(obstacle == null ? symbolicMost : null, most, symbolicMost, obstacle);
  }
}
