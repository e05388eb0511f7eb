package dev.stride.core.machine;

/** A value at run time, like {@code llvm::GenericValue}. A {@link ValueLayout} gives its type. */
public interface RuntimeValue {
  /** A poison scalar. A poison vector or aggregate is an {@link AggregateValue} of these. */
  RuntimeValue POISON = Marker.POISON;

  /** The values that carry no data. */
  enum Marker implements RuntimeValue {
    POISON
  }
}
