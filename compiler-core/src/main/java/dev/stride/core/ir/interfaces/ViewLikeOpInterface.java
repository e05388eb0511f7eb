package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;

/**
 * Describes an operation that derives a pointer or memref from its first operand, within the same
 * object. It is like {@code mlir::ViewLikeOpInterface}, but covers LLVM IR's pointers too.
 */
@FunctionalInterface
public interface ViewLikeOpInterface {
  /** How a result relates to its source. */
  enum View {
    NONE,
    /** The pointer plus an offset, as from {@code getelementptr}. */
    OFFSET,
    /** The same address in another type or address space, or between pointer and memref. */
    CAST,
    /** Some or all elements of a memref, such that different subscripts stay different. */
    INJECTIVE,
    /** Any other view. */
    ARBITRARY,
    /** Each result is the operand at its index, and no two of the operands overlap. */
    DISTINCT
  }

  View view(Operation op);

  /** Returns what kind of view a value is; {@code NONE} if no view operation defines it. */
  static View of(Value value) {
    Operation op = value.definingOp();
    return (op != null && op.kind() instanceof ViewLikeOpInterface kind)
        ? kind.view(op)
        : View.NONE;
  }
}
