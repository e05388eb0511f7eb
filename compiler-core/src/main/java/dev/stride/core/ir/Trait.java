package dev.stride.core.ir;

/** A property of an op kind, like {@code mlir::OpTrait}. Generic code tests these, not names. */
public enum Trait {
  /** The op ends a block. */
  TERMINATOR,
  /** The op is at the top of a block, and selects an operand by {@link IncomingBlocks}. */
  PHI,
  /** The op is a debug record, which has no effect on execution. */
  DEBUG,
  /** The op is an exception handling pad, which must come first in its block after the phis. */
  EXCEPTION_PAD,
  /** The op's result is defined only on the edge to its first successor, as for an invoke. */
  RESULT_ON_FIRST_EDGE,
  /** The op's regions use no value that is defined outside them. */
  ISOLATED_FROM_ABOVE,
  /** The op's regions contain symbol definitions with unique names. */
  SYMBOL_TABLE,
  /** The op's regions are graph regions, with no terminator and no order of execution. */
  GRAPH_REGION,
  /** The op's single block runs in order, and ends without a terminator. */
  NO_TERMINATOR,
  /** The op is unregistered. It may be a terminator, and a single block may be a graph region. */
  UNREGISTERED,
  /** The op is referred to from elsewhere, so its block must stay even if it is unreachable. */
  PINS_BLOCK,
  /** The op's two operands may be swapped. */
  COMMUTATIVE,
  /** The op runs its regions any number of times. */
  LOOP,
  /** The values defined directly in the op's regions are valid affine symbols inside it. */
  AFFINE_SCOPE,
  /** Other threads run the op's body. It is an affine scope for tools that know its dialect. */
  KERNEL,
  /** The op's results depend on the thread that runs it, so they differ inside a kernel. */
  THREAD_DEPENDENT,
  /** Stack memory that is allocated inside the op is freed when the op ends. */
  AUTOMATIC_ALLOCATION_SCOPE,
  /** The op predicates the ops in its region, which therefore differ from equal ops outside. */
  MASKING,
  /** The result is the second operand where the first is true, and otherwise the third. */
  SELECT,
  /** The first operand is true whenever execution continues past the op. */
  ASSUMPTION,
  /** The op starts or ends the lifetime of the stack object that is its operand. */
  LIFETIME_MARKER
}
