package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes where a terminator goes and what it passes, like {@code mlir::BranchOpInterface}. */
public interface BranchOpInterface {
  /**
   * Returns the i1 value that selects the first successor if true and the second if false, or null
   * if there is none. Without successors, true continues the enclosing loop and false ends it.
   */
  @Nullable Value condition(Operation op);

  /** Returns, for each successor, the values of its block arguments. */
  default List<List<Value>> successorOperands(Operation op) {
    return Collections.nCopies(op.numSuccessors(), List.of());
  }

  static @Nullable Value conditionOf(Operation op) {
    return op.kind() instanceof BranchOpInterface kind ? kind.condition(op) : null;
  }

  /** Returns the successor operands of a terminator, whose kind must implement this interface. */
  static List<List<Value>> forwarded(Operation op) {
    return ((BranchOpInterface) op.kind()).successorOperands(op);
  }
}
