package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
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
public record ExitLimit(
    @Nullable SCEV exact,
    @Nullable SCEV most,
    @Nullable SCEV symbolicMost,
    @Nullable CouldNotCompute obstacle) {
  private static final int MOST_COMBINED = 64;

  /** Of a test that never ends the loop. */
  static final ExitLimit NEVER = unknown(CouldNotCompute.NO_EXIT);

  static ExitLimit unknown(CouldNotCompute obstacle) {
    return new ExitLimit(null, null, null, obstacle);
  }

  static ExitLimit atMost(SCEV most, CouldNotCompute obstacle) {
    return new ExitLimit(null, most, most, obstacle);
  }

  /** {@code limit} is a maximum that its range under the guards may not show. */
  static ExitLimit exactly(
      SCEV count, @Nullable BigInteger limit, Facts guards, SCEVFactory algebra) {
    if (!SCEVFactory.isWithinLimits(count)) {
      return unknown(CouldNotCompute.TOO_COMPLEX);
    }
    BigInteger most = guards.mostOf(count);
    return new ExitLimit(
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
  static ExitLimit earliest(List<ExitLimit> all, boolean inSequence, SCEVFactory algebra) {
    List<ExitLimit> counts = new ArrayList<>(all);
    counts.removeIf(count -> count.obstacle == CouldNotCompute.NO_EXIT);
    if (counts.size() <= 1) {
      return counts.isEmpty() ? NEVER : counts.get(0);
    }
    Kind kind = inSequence ? Kind.SEQUENTIAL_MINIMUM : Kind.UNSIGNED_MINIMUM;
    CouldNotCompute obstacle =
        counts.stream().map(ExitLimit::obstacle).filter(Objects::nonNull).findFirst().orElse(null);
    int width =
        counts.stream()
            .map(ExitLimit::most)
            .filter(Objects::nonNull)
            .mapToInt(SCEV::width)
            .max()
            .orElse(0);
    SCEV most =
        counts.stream()
            .map(ExitLimit::most)
            .filter(Objects::nonNull)
            .map(each -> each.number(false))
            .min(Comparator.naturalOrder())
            .map(number -> algebra.constant(width, number))
            .orElse(null);
    List<SCEV> bounds =
        counts.stream()
            .map(ExitLimit::symbolicMost)
            .filter(Objects::nonNull)
            .map(each -> algebra.resize(each, width, false))
            .toList();
    SCEV symbolicMost =
        (bounds.isEmpty() || bounds.size() > MOST_COMBINED) ? null : algebra.extreme(kind, bounds);
    if (most != null && (symbolicMost == null || !SCEVFactory.isWithinLimits(symbolicMost))) {
      return atMost(most, CouldNotCompute.TOO_COMPLEX);
    }
    return new ExitLimit(obstacle == null ? symbolicMost : null, most, symbolicMost, obstacle);
  }
}
