package dev.stride.core.ir;

/** A value that an operation computes. */
public final class OpResult extends LocalValue {
  private final Operation owner;

  OpResult(Context context, Type type, Operation owner) {
    super(context, type);
    this.owner = owner;
  }

  public Operation owner() {
    return owner;
  }
}
