package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loops and conditions that execute a schedule, like the nodes of isl's AST. */
public sealed interface Ast permits Ast.For, Ast.If, Ast.Run {
  /**
   * A loop over the counter of its depth, with step 1. Both bounds are inclusive, and fit in 63
   * bits.
   *
   * @param range a superset of the values that its counter and those around it take
   * @param segments if there are any, the loop skips the values that lie in none of them
   * @param threads null unless its iterations are shared among threads
   */
  record For(
      int depth,
      Polynomial first,
      Polynomial last,
      boolean mayBeEmpty,
      BasicSet range,
      List<Segment> segments,
      List<Ast> body,
      @Nullable Annotation annotation,
      @Nullable Threads threads)
      implements Ast {
    /** Returns a plain loop of which nothing is known but its bounds. */
    public static For over(int depth, Polynomial first, Polynomial last, List<Ast> body) {
      return new For(depth, first, last, true, BasicSet.universe(0), List.of(), body, null, null);
    }

    public For withBody(List<Ast> other) {
      return new For(depth, first, last, mayBeEmpty, range, segments, other, annotation, threads);
    }

    public boolean isParallel() {
      return annotation != null && annotation.isParallel;
    }

    /** Returns the first value from the counter on that is in a segment, or one past the last. */
    public Polynomial nextStart() {
      Polynomial none = last.plus(1);
      List<Polynomial> starts = new ArrayList<>(List.of(none));
      for (Ast.Segment segment : segments) {
        Polynomial start =
            QuasiAffine.minMax(true, List.of(segment.first(), QuasiAffine.counter(depth)));
        Constraint isInside = segment.condition().and(Constraint.atLeast(segment.last(), start));
        starts.add(QuasiAffine.select(isInside, start, none));
      }
      return QuasiAffine.minMax(false, starts);
    }

    /** Returns the farthest end of the segments that contain the counter. */
    public Polynomial segmentEnd() {
      Polynomial counter = QuasiAffine.counter(depth);
      List<Polynomial> ends = new ArrayList<>();
      for (Ast.Segment segment : segments) {
        Constraint hasBegun = segment.condition().and(Constraint.atLeast(counter, segment.first()));
        ends.add(QuasiAffine.select(hasBegun, segment.last(), counter));
      }
      return QuasiAffine.minMax(false, List.of(last, QuasiAffine.minMax(true, ends)));
    }

    public For annotated(Annotation other) {
      return new For(depth, first, last, mayBeEmpty, range, segments, body, other, threads);
    }
  }

  /**
   * A range of a counter in which its loop has work, if a condition on the outer counters holds.
   * The segments of a loop may overlap, and have no order.
   */
  record Segment(Constraint condition, Polynomial first, Polynomial last) {}

  /** A conditional, whose else branch is usually empty. */
  record If(Constraint condition, List<Ast> body, List<Ast> otherwise) implements Ast {}

  /** A leaf, which executes instances of one statement. */
  sealed interface Run extends Ast permits User, MicroKernel {
    ScopStmt statement();
  }

  /**
   * Executes one instance of a statement, like isl's user node.
   *
   * @param expanded for each expanded scalar, the index of the element that this instance uses
   */
  record User(ScopStmt statement, List<Polynomial> counters, Map<Scalar, Polynomial> expanded)
      implements Run {
    /** Rewrites a polynomial over the statement's counters in terms of the generated ones. */
    public Polynomial at(Polynomial number) {
      return QuasiAffine.withCounters(number, counters::get);
    }
  }

  /**
   * An array element that stays in a register during a loop, and the accesses that go to it. The
   * first of those has its address in the given instance.
   */
  record Promoted(User instance, List<MemoryAccess> accesses) {}

  /**
   * What the optimiser has proved of a loop at any depth, like the payload of Polly's {@code
   * IslAst}.
   *
   * @param isParallel whether no two iterations conflict, apart from promoted elements and scalars
   *     that are not expanded
   */
  record Annotation(boolean isParallel, List<Promoted> promoted) {}

  /**
   * How a loop runs on threads. No two of its iterations conflict.
   *
   * @param privates the scalars that start afresh in each iteration. It only reads the others.
   * @param isWorthwhile the condition on the parameters under which it has enough work to share
   */
  record Threads(Set<Scalar> privates, Constraint isWorthwhile) {}

  /** Returns this node and all below it. */
  default Stream<Ast> nodes() {
    Stream<Ast> children =
        this instanceof For loop
            ? loop.body.stream()
            : this instanceof If guard
                ? Stream.concat(guard.body.stream(), guard.otherwise.stream())
                : Stream.empty();
    return Stream.concat(Stream.of(this), children.flatMap(Ast::nodes));
  }
}
