package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When an operation runs its regions, whatever its dialect. */
public sealed interface RegionFlow {
  /** Implemented by the kinds of operation that may say so. */
  @FunctionalInterface
  interface Source {
    @Nullable RegionFlow regionFlow(Operation op);
  }

  /**
   * A counter from {@code lower} up to but without {@code upper}. A step of 0 or less is undefined.
   */
  record Dimension(Formula.MinMax lower, Formula.MinMax upper, Value step, boolean unsigned) {}

  /**
   * Runs its body for each value of some counters, which are the body's first arguments.
   *
   * @param initial for each further argument its first value. The body yields the next, and the
   *     last is a result.
   */
  record Counted(List<Dimension> dimensions, List<Value> initial) implements RegionFlow {
    /** Signed counters, with nothing carried. */
    public static Counted of(List<Value> lower, List<Value> upper, List<Value> steps) {
      List<Dimension> dimensions = new ArrayList<>();
      for (int at = 0; at < steps.size(); at++) {
        Formula.MinMax from = Formula.MinMax.of(lower.get(at));
        dimensions.add(new Dimension(from, Formula.MinMax.of(upper.get(at)), steps.get(at), false));
      }
      return new Counted(dimensions, List.of());
    }
  }

  /**
   * Passes its operands to the first region, which ends in a condition and values. While that holds
   * they go to the second, which yields the first's next arguments; otherwise they are the results.
   */
  record Repeated() implements RegionFlow {}

  /** Runs its first region if a value is true, or else the second. They yield the results. */
  record Conditional(Value condition) implements RegionFlow {}

  /** Likewise, if each result of a map is 0 (where it is an equality) or at least 0. */
  record Constrained(AffineValueMap constraints, List<Boolean> equalities) implements RegionFlow {}

  static @Nullable RegionFlow of(Operation op) {
    return op.kind() instanceof Source source ? source.regionFlow(op) : null;
  }
}
