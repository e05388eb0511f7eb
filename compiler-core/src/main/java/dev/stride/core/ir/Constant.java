package dev.stride.core.ir;

/** An LLVM constant or global. It has no defining operation, and its uses are not tracked. */
public final class Constant extends Value {
  private final TypedAttribute value;

  Constant(Context context, TypedAttribute value) {
    super(context, value.type());
    this.value = value;
  }

  public TypedAttribute value() {
    return value;
  }
}
