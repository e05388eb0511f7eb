package dev.stride.core.ir;

/** The type of a value. Types are immutable but not uniqued, so compare them with equals. */
public interface Type {
  /** Returns the element type of a vector, or else this type. */
  default Type scalar() {
    return this;
  }

  /** Returns true if the types are equal, with a fast path for one shared instance. */
  static boolean same(Type left, Type right) {
    return left == right || left.equals(right);
  }
}
