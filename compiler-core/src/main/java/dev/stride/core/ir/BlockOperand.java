package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** A CFG edge, like {@code mlir::BlockOperand}. It is linked into its target's use list. */
public final class BlockOperand {
  private final Operation owner;
  private final int operandNumber;
  private final Block target;
  private @Nullable BlockOperand previous;
  private @Nullable BlockOperand nextUse;

  BlockOperand(Operation owner, int operandNumber, Block target) {
    this.operandNumber = operandNumber;
    this.owner = owner;
    this.target = target;
    nextUse = target.firstUse;
    if (nextUse != null) {
      nextUse.previous = this;
    }
    target.firstUse = this;
  }

  public Operation owner() {
    return owner;
  }

  /** Returns the index of this edge among the successors of its terminator. */
  public int operandNumber() {
    return operandNumber;
  }

  public Block source() {
    return owner.block();
  }

  public Block target() {
    return target;
  }

  /** Returns the next older edge into the same block, or null. */
  public @Nullable BlockOperand nextUse() {
    return nextUse;
  }

  void unlink() {
    if (previous == null) {
      target.firstUse = nextUse;
    } else {
      previous.nextUse = nextUse;
    }
    if (nextUse != null) {
      nextUse.previous = previous;
    }
  }
}
