package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** An operand, like {@code mlir::OpOperand} and {@code llvm::Use}, in its value's use list. */
public final class Use {
  /** The memory of one use, for code that creates more of them than the input had. */
  public static final int BYTES = 40;

  private final Operation owner;
  private final int index;
  private Value value;
  private @Nullable Use previous;
  private @Nullable Use next;

  Use(Operation owner, int operandNumber, Value value) {
    this.owner = owner;
    this.index = operandNumber;
    this.value = value;
    link();
  }

  public Operation owner() {
    return owner;
  }

  /** Returns the index of this use among the operands of its owner. */
  public int index() {
    return index;
  }

  public Value value() {
    return value;
  }

  public @Nullable Use next() {
    return next;
  }

  public void set(Value replacement) {
    unlink();
    value = replacement;
    link();
  }

  private void link() {
    if (value instanceof LocalValue local) {
      Use first = owner.is(Trait.DEBUG) ? local.firstDebugUse : local.firstUse;
      if (first != null) {
        next = first;
        first.previous = this;
      }
      setFirst(local, this);
    }
  }

  void unlink() {
    if (value instanceof LocalValue local) {
      if (previous == null) {
        setFirst(local, next);
      } else {
        previous.next = next;
      }
      if (next != null) {
        next.previous = previous;
      }
      previous = null;
      next = null;
    }
  }

  private void setFirst(LocalValue local, @Nullable Use first) {
    if (owner.is(Trait.DEBUG)) {
      local.firstDebugUse = first;
    } else {
      local.firstUse = first;
    }
  }
}
