package dev.stride.core.analysis.dependence;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the executions of two accesses that touch one byte, like {@code llvm::Dependence}. */
public sealed interface Dependence {
  /** Returns true if the common loop at this level, 0 for the outermost, may carry it. */
  default boolean mayBeCarriedAt(int level) {
    return this instanceof Vector vector
        ? vector.entries().get(level).isCarried()
        : this instanceof Confused confused && !confused.freeLevels().contains(level);
  }

  /** The accesses are independent. */
  record None() implements Dependence {}

  /**
   * The accesses may depend on each other in any way.
   *
   * @param freeLevels the levels of the inner loops that keep their base, and carry nothing
   */
  record Confused(Reason reason, Set<Integer> freeLevels) implements Dependence {
    Confused(Reason reason) {
      this(reason, Set.of());
    }
  }

  /**
   * A direction vector, with one entry for each common loop from the outermost. Its flag says
   * whether all distances can be 0 at once.
   *
   * @param assumption what could not be shown, or null if the test of the subscripts was exact
   */
  record Vector(List<Entry> entries, boolean isLoopIndependent, @Nullable Assumption assumption)
      implements Dependence {}

  /**
   * The possible signs of the target's iteration minus the source's in one loop.
   *
   * @param distance that difference, which may be negative, or null unless it is constant
   * @param isCarried whether it can be non-zero while those of all outer loops are 0
   */
  record Entry(
      boolean positive,
      boolean zero,
      boolean negative,
      @Nullable BigInteger distance,
      boolean isCarried) {
    /** Prints the entry as opt does, with {@code <} where the source runs earlier. */
    @Override
    public String toString() {
      if (distance != null || (positive && zero && negative)) {
        return distance != null ? distance.toString() : "*";
      }
      return (positive ? "<" : "") + (zero ? "=" : "") + (negative ? ">" : "");
    }
  }

  /** The reason why a dependence is {@link Confused}. */
  enum Reason {
    NOT_PLAIN("one is no plain load or store of a known size"),
    MAY_ALIAS("their bases differ, and may be one object"),
    VARYING_BASE("their base changes in the loop"),
    IRREGULAR_CONTROL("they may repeat in a cycle that is no loop, or in an unknown operation"),
    TOO_DEEP("they are nested too deeply");

    private final String explanation;

    Reason(String explanation) {
      this.explanation = explanation;
    }

    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String explanation() {
      return explanation;
    }
  }
}
