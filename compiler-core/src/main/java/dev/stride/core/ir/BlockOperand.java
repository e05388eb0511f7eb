package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** A CFG edge, like {@code mlir::BlockOperand}. It is linked into its target's use list. */
public final class BlockOperand {
  private final Operation terminator;
  private final int index;
  private final Block target;
  private @Nullable BlockOperand previous;
  private @Nullable BlockOperand next;

  BlockOperand(Operation owner, int operandNumber, Block target) {
    this.index = operandNumber;
    this.terminator = owner;
    this.target = target;
    next = target.firstIncoming;
    if (next != null) {
      next.previous = this;
    }
    target.firstIncoming = this;
  }

  public Operation terminator() {
    return terminator;
  }

  /** Returns the index of this edge among the successors of its terminator. */
  public int index() {
    return index;
  }

  public Block source() {
    return terminator.block();
  }

  public Block target() {
    return target;
  }

  /** Returns the next older edge into the same block, or null. */
  public @Nullable BlockOperand next() {
    return next;
  }

  void unlink() {
    if (previous == null) {
      target.firstIncoming = next;
    } else {
      previous.next = next;
    }
    if (next != null) {
      next.previous = previous;
    }
  }
}
