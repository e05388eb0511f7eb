package dev.stride.core.ir;

import org.jspecify.annotations.Nullable;

/** Something an operation can take as an operand. Values compare by identity. */
public abstract sealed class Value permits LocalValue, Constant {
  private final int id;
  private final Type type;

  Value(Context context, Type type) {
    this.id = context.nextId();
    this.type = type;
  }

  /** Unique among the request's operations, values and blocks, and dense, for side tables. */
  public final int id() {
    return id;
  }

  public final Type type() {
    return type;
  }

  /** The operation whose result this is, if it is one. */
  public final @Nullable Operation definingOp() {
    return this instanceof OpResult result ? result.owner() : null;
  }

  /** What the value is, if that is known without running anything. */
  public final @Nullable TypedAttribute constantValue() {
    if (this instanceof OpResult result) {
      return result.owner().kind().constantValue(result.owner());
    }
    return this instanceof Constant constant ? constant.value() : null;
  }

  /** The id, so that hash tables iterate in the same order on every run. */
  @Override
  public final int hashCode() {
    return id;
  }
}
