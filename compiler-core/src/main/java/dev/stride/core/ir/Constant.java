package dev.stride.core.ir;

/** A value with no defining operation: an LLVM constant or global. Its uses are not tracked. */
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
