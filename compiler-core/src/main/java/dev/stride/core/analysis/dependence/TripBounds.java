package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Bounds the trips of loops by a subscript that may wrap, such as a product without flags. If the
 * access runs in each iteration, the subscript would be negative, and so undefined, before it
 * wraps.
 */
final class TripBounds {
  private TripBounds() {}

  /** Returns polynomials that are at least 0 whenever the access in this block runs. */
  static List<Polynomial> of(
      Polynomial subscript, Set<Object> wrapCounts, Block block, ScalarEvolution scev) {
    BigInteger max = Interval.ofWidth(scev.indexWidth(), true).max();
    BigInteger modulus = BigInteger.ONE.shiftLeft(scev.indexWidth());
    Polynomial unwrapped =
        subscript.filter((monomial, factor) -> factor.mod(modulus).signum() != 0);
    if (!unwrapped.isLinear() || subscript.variables().noneMatch(wrapCounts::contains)) {
      return List.of();
    }
    List<Polynomial> bounds = new ArrayList<>();
    for (NestedLoop loop = scev.nest().loopOf(block); loop != null; loop = loop.parent()) {
      Term iteration = new Term.Iteration(loop);
      BigInteger step = unwrapped.cofactorOf(iteration).constant().abs();
      if (step.signum() > 0
          && step.compareTo(max) <= 0
          && isAffineIn(loop, unwrapped)
          && runsAlike(block, loop, scev)) {
        bounds.add(Polynomial.of(max.divide(step)).minus(Polynomial.variable(iteration)));
      }
    }
    return bounds;
  }

  private static boolean isAffineIn(NestedLoop loop, Polynomial subscript) {
    return subscript
        .variables()
        .allMatch(
            variable ->
                variable instanceof Term.Iteration
                    || (variable instanceof Term.Expr term
                        && term.expression().isInvariantIn(loop)));
  }

  /** Returns true if a block runs in the same inner iterations in each iteration of a loop. */
  private static boolean runsAlike(Block block, NestedLoop loop, ScalarEvolution scev) {
    Block rest = block;
    NestedLoop inner = scev.nest().loopOf(block);
    while (inner != null
        && inner.shape() instanceof NestedLoop.Counting
        && inner.header() == rest) {
      SCEV trips = scev.backedgeTakenInfo(inner).trips();
      if (inner == loop || trips == null || !trips.isInvariantIn(loop)) {
        return inner == loop;
      }
      NestedLoop outer = inner.parent();
      rest = (outer != null && outer.header() == rest) ? rest : inner.operation().block();
      inner = outer;
    }
    return false;
  }
}
