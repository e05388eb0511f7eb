package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** Describes an operation whose result is a whole object: one that it allocates, or a global. */
@FunctionalInterface
public interface AllocationOpInterface {
  /** Where the object lives. */
  enum Storage {
    NONE,
    STACK,
    HEAP,
    /** A global variable, which overlaps no global of another name. */
    GLOBAL,
    /** Any symbol. It may be an alias of another. */
    SYMBOL;

    /** Returns true if each execution of the operation creates a new object. */
    public boolean isFresh() {
      return this == STACK || this == HEAP;
    }
  }

  Storage storage(Operation op);

  /** Returns the symbol that the operation names, or null if it names none. */
  default @Nullable Attribute symbol(Operation op) {
    return null;
  }

  /** Returns the storage of a value; {@code NONE} if no such operation defines it. */
  static Storage of(Value value) {
    Operation op = value.definingOp();
    return (op != null && op.kind() instanceof AllocationOpInterface kind)
        ? kind.storage(op)
        : Storage.NONE;
  }

  /** Returns the symbol whose address a value is, or null. */
  static @Nullable Attribute symbolOf(Value value) {
    Operation op = value.definingOp();
    return (op != null && op.kind() instanceof AllocationOpInterface kind) ? kind.symbol(op) : null;
  }
}
