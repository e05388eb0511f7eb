package dev.stride.core.ir;

/**
 * The type of a value. Types are immutable and compare by {@code equals}; dialects add their own.
 */
public interface Type {
  /** A vector's element type, or this type itself. */
  default Type scalar() {
    return this;
  }

  /** Equality with a short cut for the usual case of one shared instance. */
  static boolean same(Type left, Type right) {
    return left == right || left.equals(right);
  }
}
