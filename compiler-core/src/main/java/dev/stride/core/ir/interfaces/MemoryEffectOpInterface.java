package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;

/** Separates an operation's own effects from those of the operations in its regions. */
public interface MemoryEffectOpInterface {
  int ownEffects(Operation op);

  /** Returns the op's own {@code Effect} bits, or all its effects if its kind does not say. */
  static int of(Operation op) {
    return op.kind() instanceof MemoryEffectOpInterface kind
        ? kind.ownEffects(op)
        : op.kind().effects(op);
  }
}
