package dev.stride.core.machine;

/** A value at run time. It does not know its type; a {@link Form} says how to read it. */
public interface Datum {
  /** A scalar that is poison. A vector or aggregate is a {@link Group} even if all of it is. */
  Datum POISON = Marker.POISON;

  /** The data that have no content. */
  enum Marker implements Datum {
    POISON
  }
}
