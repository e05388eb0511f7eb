package dev.stride.core.ir;

/** Structural facts about a kind of operation, which generic code tests in place of its name. */
public enum Trait {
  /** Ends a block. */
  TERMINATOR,
  /**
   * Stands at the top of a block and picks an operand by the edge taken; see {@link
   * IncomingBlocks}.
   */
  PHI,
  /** Describes the source program and has no effect on execution. */
  DEBUG,
  /** Must stay first in its block, after the phis. */
  EXCEPTION_PAD,
  /** Its result exists only once control has passed to its first successor. */
  RESULT_ON_FIRST_EDGE,
  /** Its regions use no value defined outside them. */
  ISOLATED,
  /** Its regions list declarations, each under a name of its own. */
  SYMBOL_TABLE,
  /** Its regions have no terminator and no order of execution. */
  UNORDERED,
  /** The one block of its region runs in order, and ends without a terminator. */
  NO_TERMINATOR,
  /** Nothing is known of it: it may end a block, and a region of one block may be unordered. */
  UNDECLARED,
  /** Something elsewhere refers to its block, so that stays even if no branch reaches it. */
  PINS_BLOCK,
  /** Its two operands may change places. */
  COMMUTATIVE,
  /** It runs its regions any number of times. */
  LOOP,
  /** The integers defined directly in its regions are symbols to the affine operations inside. */
  AFFINE_SCOPE,
  /** Such a scope to the tools that know it. To plain mlir-opt it is none. */
  KERNEL,
  /** Stack memory that is allocated inside it is released when it ends. */
  ALLOCATION_SCOPE
}
