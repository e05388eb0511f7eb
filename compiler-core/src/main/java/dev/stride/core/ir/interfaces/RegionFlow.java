package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes, for any dialect, when an operation runs its regions. It does the job of MLIR's {@code
 * RegionBranchOpInterface} and {@code LoopLikeOpInterface} for a fixed set of forms.
 */
public sealed interface RegionFlow {
  /** Implemented by op kinds with regions. It returns null for an op of no known form. */
  @FunctionalInterface
  interface Source {
    @Nullable RegionFlow regionFlow(Operation op);
  }

  /** An induction variable in {@code [lower, upper)}. A step of 0 or less is undefined. */
  record Dimension(Formula.MinMax lower, Formula.MinMax upper, Value step, boolean unsigned) {}

  /**
   * A loop like {@code scf.for}, whose induction variables are its body's first arguments. Each
   * further argument starts as a value of {@code initial}, is yielded anew, and ends as a result.
   */
  record Counted(List<Dimension> dimensions, List<Value> initial) implements RegionFlow {
    /** Returns a loop with signed induction variables and no loop-carried values. */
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
   * A loop like {@code scf.while}. The first region takes the operands, and yields a condition and
   * values. If it is true they go to the second region, and otherwise they are the results.
   */
  record While() implements RegionFlow {}

  /** Runs the first region if the condition is true, and otherwise the second. */
  record Conditional(Value condition) implements RegionFlow {}

  /** Like {@link Conditional}, where each result of a map must be 0, or else at least 0. */
  record Constrained(AffineValueMap constraints, List<Boolean> equalities) implements RegionFlow {}

  static @Nullable RegionFlow of(Operation op) {
    return op.kind() instanceof Source source ? source.regionFlow(op) : null;
  }
}
