package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a loop, an arm of an affine conditional, or the region itself. Scopes compare by
 * identity.
 */
final class Scope {
  final @Nullable Scope parent;
  final Operation owner;

  /** What holds of the counters here, beyond what holds in the parent. */
  final Constraint condition;

  final List<ScopLoop> loops;

  private Scope(
      @Nullable Scope parent, Operation owner, Constraint condition, List<ScopLoop> loops) {
    this.parent = parent;
    this.owner = owner;
    this.condition = condition;
    this.loops = loops;
  }

  static Scope outermost(Operation first) {
    return new Scope(null, first, Constraint.of(true), List.of());
  }

  Scope arm(Operation conditional, Constraint holds) {
    return new Scope(this, conditional, holds, loops);
  }

  Scope body(Operation op, ScopLoop loop, Constraint bounds) {
    return new Scope(this, op, bounds, Stream.concat(loops.stream(), Stream.of(loop)).toList());
  }

  int depth() {
    return loops.size();
  }

  boolean isLoop() {
    return parent != null && parent.depth() < depth();
  }
}
