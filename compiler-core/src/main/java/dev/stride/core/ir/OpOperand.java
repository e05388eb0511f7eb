package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** An operand, like {@code mlir::OpOperand} and {@code llvm::Use}, in its value's use list. */
public final class OpOperand {
  /** The memory of one use, for code that creates more of them than the input had. */
  public static final int BYTES = 40;

  private final Operation owner;
  private final int operandNumber;
  private Value value;
  private @Nullable OpOperand previous;
  private @Nullable OpOperand nextUse;

  OpOperand(Operation owner, int operandNumber, Value value) {
    this.owner = owner;
    this.operandNumber = operandNumber;
    this.value = value;
    link();
  }

  public Operation owner() {
    return owner;
  }

  /** Returns the index of this use among the operands of its owner. */
  public int operandNumber() {
    return operandNumber;
  }

  public Value value() {
    return value;
  }

  public @Nullable OpOperand nextUse() {
    return nextUse;
  }

  public void set(Value replacement) {
    unlink();
    value = replacement;
    link();
  }

  private void link() {
    if (value instanceof LocalValue local) {
      OpOperand first = owner.hasTrait(Trait.DEBUG) ? local.firstDebugUse : local.firstUse;
      if (first != null) {
        nextUse = first;
        first.previous = this;
      }
      setFirst(local, this);
    }
  }

  void unlink() {
    if (value instanceof LocalValue local) {
      if (previous == null) {
        setFirst(local, nextUse);
      } else {
        previous.nextUse = nextUse;
      }
      if (nextUse != null) {
        nextUse.previous = previous;
      }
      previous = null;
      nextUse = null;
    }
  }

  private void setFirst(LocalValue local, @Nullable OpOperand first) {
    if (owner.hasTrait(Trait.DEBUG)) {
      local.firstDebugUse = first;
    } else {
      local.firstUse = first;
    }
  }
}
