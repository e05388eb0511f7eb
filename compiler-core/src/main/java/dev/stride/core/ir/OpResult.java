package dev.stride.core.ir;

/** A result of an operation, like {@code mlir::OpResult}. */
public final class OpResult extends LocalValue {
  private final Operation owner;

  int resultNumber;

  OpResult(Context context, Type type, Operation owner, int resultNumber) {
    super(context, type);
    this.owner = owner;
    this.resultNumber = resultNumber;
  }

  public int resultNumber() {
    return resultNumber;
  }

  public Operation owner() {
    return owner;
  }
}
