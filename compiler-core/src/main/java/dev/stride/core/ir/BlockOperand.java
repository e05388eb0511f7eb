package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** A terminator's reference to a successor, and a link in that block's list of incoming edges. */
public final class BlockOperand {
  private final Operation terminator;
  private final int index;
  private final Block target;
  private @Nullable BlockOperand previous;
  private @Nullable BlockOperand next;

  BlockOperand(Operation terminator, int index, Block target) {
    this.index = index;
    this.terminator = terminator;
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

  /** Which successor of the terminator this is. */
  public int index() {
    return index;
  }

  public Block source() {
    return terminator.block();
  }

  public Block target() {
    return target;
  }

  /** The next older edge into the same block. */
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
