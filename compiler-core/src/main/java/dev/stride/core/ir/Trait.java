package dev.stride.core.ir;

/** Structural facts about a kind of operation, which generic code tests in place of its name. */
public enum Trait {
  /** Ends a block. */
  TERMINATOR,
  /** Stands at the top of a block and picks an operand by the edge taken; see {@link Incoming}. */
  PHI,
  /** Describes the source program and has no effect on execution. */
  DEBUG,
  /** Must stay first in its block, after the phis. */
  EXCEPTION_PAD,
  /** Its result exists only once control has passed to its first successor. */
  RESULT_ON_FIRST_EDGE,
  /** Its regions use no value defined outside them. */
  ISOLATED,
  /** Its regions list declarations: no terminator, no order of execution. */
  SYMBOL_TABLE
}
