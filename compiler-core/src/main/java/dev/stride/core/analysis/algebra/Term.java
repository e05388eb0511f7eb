package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.loop.NestedLoop;

/** A variable of a linear form, which stands for an integer of unlimited precision. */
public sealed interface Term {
  /** The signed or unsigned value of a SCEV. */
  record Expr(SCEV expression, boolean signed) implements Term {}

  /** The number of the current iteration of a loop, counted from 0. */
  record Iteration(NestedLoop loop) implements Term {}
}
