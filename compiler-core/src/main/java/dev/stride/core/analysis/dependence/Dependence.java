package dev.stride.core.analysis.dependence;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What is known of the executions of a source and a target that touch the same byte. */
public sealed interface Dependence {
  /** For a loop around both accesses that has {@code level} loops around it. */
  default boolean mayBeCarriedAt(int level) {
    return this instanceof Vector vector
        ? vector.entries().get(level).isCarried()
        : this instanceof Confused;
  }

  /** There are none. */
  record None() implements Dependence {}

  /** Nothing is known. */
  record Confused(Reason reason) implements Dependence {}

  /**
   * They lie within a vector.
   *
   * @param entries for each common loop from the outermost
   * @param meetsInOneIteration whether all distances can be 0 at once
   */
  record Vector(List<Entry> entries, boolean meetsInOneIteration) implements Dependence {}

  /**
   * The target's iteration of one loop less the source's. It is not normalised: it may be negative.
   *
   * @param distance if it is always the same
   * @param isCarried whether it can differ from 0 while those of the outer loops are 0
   */
  record Entry(
      boolean positive,
      boolean zero,
      boolean negative,
      @Nullable BigInteger distance,
      boolean isCarried) {
    /** As opt writes it, with {@code <} where the source is earlier. */
    @Override
    public String toString() {
      if (distance != null || (positive && zero && negative)) {
        return distance != null ? distance.toString() : "*";
      }
      return (positive ? "<" : "") + (zero ? "=" : "") + (negative ? ">" : "");
    }
  }

  /** Why nothing is known. */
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
