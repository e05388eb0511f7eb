package dev.stride.core.ir;

/** A placeholder for a value that is used before it is defined. Valid IR contains none. */
public final class ForwardReference extends LocalValue {
  public ForwardReference(Context context, Type type) {
    super(context, type);
  }
}
