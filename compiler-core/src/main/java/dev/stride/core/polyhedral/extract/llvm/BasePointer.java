package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.Value;

/**
 * Where the offsets of an array count from. An array whose base varies has one more dimension, the
 * row, and the run-time check shows that different rows do not overlap.
 */
public sealed interface BasePointer {
  /** Returns the value that the array is named after. */
  Value value();

  /** A pointer that is invariant in the region. */
  record Fixed(Value value) implements BasePointer {}

  /**
   * The pointer that is stored at {@code value + row * stride + field}, as in {@code double **}.
   */
  record Table(Value value, long stride, long field) implements BasePointer {}

  /**
   * One of two invariant pointers, as when buffers swap: {@code value} for row 0, else the other.
   */
  record Pair(Value value, Value other) implements BasePointer {}

  /** The C library's {@code errno}, which orders the calls that may set it. */
  record Errno(Value value) implements BasePointer {}
}
