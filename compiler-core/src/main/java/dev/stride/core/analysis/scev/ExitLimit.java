package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How often a loop's backedge is taken before one exit is, if no other exit is taken first, like
 * {@code ScalarEvolution::ExitLimit}. Counts are unsigned, and null if unknown.
 *
 * @param constantMax a constant upper bound
 * @param symbolicMax an upper bound that holds where it is not poison
 * @param reason why there is no exact count
 */
public record ExitLimit(
    @Nullable SCEV exact,
    @Nullable SCEV constantMax,
    @Nullable SCEV symbolicMax,
    @Nullable CouldNotCompute reason) {
  private static final int MAX_COMBINED = 64;

  /** The limit of an exit that is never taken. */
  static final ExitLimit NEVER = couldNotCompute(CouldNotCompute.NO_EXIT);

  static ExitLimit couldNotCompute(CouldNotCompute reason) {
    return new ExitLimit(null, null, null, reason);
  }

  static ExitLimit atMost(SCEV max, CouldNotCompute reason) {
    return new ExitLimit(null, max, max, reason);
  }

  /** Returns an exact limit. {@code limit} is a maximum that the guards may not imply. */
  static ExitLimit exactly(
      SCEV count, @Nullable BigInteger limit, Facts guards, SCEVFactory factory) {
    if (!SCEVFactory.isWithinLimits(count)) {
      return couldNotCompute(CouldNotCompute.TOO_COMPLEX);
    }
    BigInteger max =
        limit == null ? guards.unsignedMax(count) : guards.unsignedMax(count).min(limit);
    SCEV constant = count.isConstant() ? count : factory.constant(count.width(), max);
    return new ExitLimit(count, constant, count, null);
  }

  /**
   * Combines limits into that of the exit that is taken first.
   *
   * @param sequential whether a limit may be poison if an earlier one ends the loop
   */
  static ExitLimit earliest(List<ExitLimit> all, boolean sequential, SCEVFactory factory) {
    List<ExitLimit> counts = new ArrayList<>(all);
    counts.removeIf(count -> count.reason == CouldNotCompute.NO_EXIT);
    if (counts.size() <= 1) {
      return counts.isEmpty() ? NEVER : counts.get(0);
    }
    Kind kind = sequential ? Kind.UMIN_SEQ : Kind.UMIN;
    CouldNotCompute reason =
        counts.stream().map(ExitLimit::reason).filter(Objects::nonNull).findFirst().orElse(null);
    List<SCEV> maxima = known(counts, ExitLimit::constantMax);
    int width = maxima.stream().mapToInt(SCEV::width).max().orElse(0);
    SCEV max =
        maxima.stream()
            .map(each -> each.number(false))
            .min(Comparator.naturalOrder())
            .map(number -> factory.constant(width, number))
            .orElse(null);
    List<SCEV> bounds =
        Lists.map(
            known(counts, ExitLimit::symbolicMax), each -> factory.resize(each, width, false));
    SCEV symbolic =
        (bounds.isEmpty() || bounds.size() > MAX_COMBINED)
            ? null
            : factory.minMaxExpr(kind, bounds);
    if (max != null && (symbolic == null || !SCEVFactory.isWithinLimits(symbolic))) {
      return atMost(max, CouldNotCompute.TOO_COMPLEX);
    }
    return new ExitLimit(reason == null ? symbolic : null, max, symbolic, reason);
  }

  private static List<SCEV> known(
      List<ExitLimit> limits, Function<ExitLimit, @Nullable SCEV> part) {
    List<SCEV> known = new ArrayList<>();
    for (ExitLimit limit : limits) {
      SCEV count = part.apply(limit);
      if (count != null) {
        known.add(count);
      }
    }
    return known;
  }
}
