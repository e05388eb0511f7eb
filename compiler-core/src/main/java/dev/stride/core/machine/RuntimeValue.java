package dev.stride.core.machine;

/** A value at run time. It does not know its type; a {@link ValueLayout} says how to read it. */
public interface RuntimeValue {
  /**
   * A scalar that is poison. A vector or aggregate is a {@link AggregateValue} even if all of it
   * is.
   */
  RuntimeValue POISON = Marker.POISON;

  /** The data that have no content. */
  enum Marker implements RuntimeValue {
    POISON
  }
}
