package dev.stride.core.ir;

/** A result of an operation, like {@code mlir::OpResult}. */
public final class OpResult extends LocalValue {
  private final Operation owner;

  int index;

  OpResult(Context context, Type type, Operation owner, int resultNumber) {
    super(context, type);
    this.owner = owner;
    this.index = resultNumber;
  }

  public int index() {
    return index;
  }

  public Operation owner() {
    return owner;
  }
}
