package dev.stride.core.ir;

/** Stands for a value that is used before it exists. Valid IR holds none. */
public final class ForwardReference extends LocalValue {
  public ForwardReference(Context context, Type type) {
    super(context, type);
  }
}
