package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Loops and conditions that run the instances of a schedule. A loop's counter is that of its depth.
 */
public sealed interface Ast {
  /**
   * It counts up by 1, and both bounds are included. They fit in 64 bits, with room to spare.
   *
   * @param range holds all values that its counter and those around take
   * @param segments if there are any, it skips the values that lie in none of them
   */
  record For(
      int depth,
      Polynomial first,
      Polynomial last,
      boolean mayBeEmpty,
      BasicSet range,
      List<Segment> segments,
      List<Ast> body,
      @Nullable Annotation annotation)
      implements Ast {
    public For withBody(List<Ast> other) {
      return new For(depth, first, last, mayBeEmpty, range, segments, other, annotation);
    }

    public boolean isParallel() {
      return annotation != null && annotation.isParallel;
    }

    public For annotated(Annotation other) {
      return new For(depth, first, last, mayBeEmpty, range, segments, body, other);
    }
  }

  /**
   * Values of a counter for which its loop has work, if a condition on the outer counters holds.
   * The segments of a loop may overlap, and have no order.
   */
  record Segment(Constraint condition, Polynomial first, Polynomial last) {}

  /** One of two lists. The second is mostly empty. */
  record If(Constraint condition, List<Ast> body, List<Ast> otherwise) implements Ast {}

  /**
   * One instance of a statement.
   *
   * @param cells for each slot that has several cells, the one that it uses
   */
  record Run(ScopStmt statement, List<Polynomial> counters, Map<Scalar, Polynomial> cells)
      implements Ast {
    /** A number of the statement, in terms of the loops around this instance. */
    public Polynomial at(Polynomial number) {
      return QuasiAffine.withCounters(number, counters::get);
    }
  }

  /**
   * An element that stays in a register throughout a loop, and the loads and stores that reach it.
   */
  record Held(Polynomial offset, List<MemoryAccess> touches) {}

  /**
   * What the optimiser has proved of a loop at any depth, like the payload of Polly's {@code
   * IslAst}.
   *
   * @param isParallel whether no two iterations conflict, apart from promoted elements and scalars
   *     that are not expanded
   */
  record Annotation(boolean isParallel, List<Held> held) {}
}
