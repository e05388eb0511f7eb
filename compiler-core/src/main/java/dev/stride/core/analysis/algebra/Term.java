package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.loop.NestedLoop;

/** A whole number that linear forms are made of. */
public sealed interface Term {
  /** An expression as a signed or an unsigned number. */
  record Reading(SCEV expression, boolean signed) implements Term {}

  /** How many iterations of a loop have gone before this one. */
  record Iteration(NestedLoop loop) implements Term {}
}
