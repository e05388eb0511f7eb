package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** An SSA value. As in LLVM, and unlike in MLIR, it may be a constant. It compares by identity. */
public abstract sealed class Value permits LocalValue, Constant {
  private final int id;
  private final Type type;

  Value(Context context, Type type) {
    this.id = context.nextId();
    this.type = type;
  }

  /** Returns a dense id that is unique among the request's operations, values and blocks. */
  public final int id() {
    return id;
  }

  public final Type type() {
    return type;
  }

  /** Returns the operation that defines this value, or null if it is not an op result. */
  public final @Nullable Operation definingOp() {
    return this instanceof OpResult result ? result.owner() : null;
  }

  /** Returns the attribute of a constant or of a constant op's result, or else null. */
  public final @Nullable TypedAttribute constantValue() {
    if (this instanceof OpResult result) {
      return result.owner().kind().constantValue(result.owner());
    }
    return this instanceof Constant constant ? constant.value() : null;
  }

  /** Returns the id, so that hash tables iterate in the same order on every run. */
  @Override
  public final int hashCode() {
    return id;
  }
}
