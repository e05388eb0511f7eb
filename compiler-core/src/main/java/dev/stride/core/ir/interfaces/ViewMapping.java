package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes, for any dialect, where the elements of a view lie in its source, which is the operand
 * that has the index of the result. A static number is given as a constant.
 */
public sealed interface ViewMapping {
  /** Implemented by op kinds that make views. */
  @FunctionalInterface
  interface Source {
    ViewMapping viewMapping(Operation op);
  }

  /** The same elements at the same subscripts. */
  record Identity() implements ViewMapping {}

  /** Subscript {@code i} is {@code offset + stride * i}. A dropped dimension has only 0. */
  record Slice(List<Value> offsets, List<Value> sizes, List<Value> strides, BitSet dropped)
      implements ViewMapping {}

  /** Each dimension is the one of the source that the list names. */
  record Permutation(List<Integer> dimensions) implements ViewMapping {}

  /** Each dimension runs through a group of the source's, in row-major order. */
  record Collapse(List<List<Integer>> groups) implements ViewMapping {}

  /** Each group of dimensions runs through one of the source's, in row-major order. */
  record Expand(List<List<Integer>> groups, List<Value> sizes) implements ViewMapping {}

  /** A new layout from the base pointer of the source, whose own offset does not count. */
  record Strided(Value offset, List<Value> sizes, List<Value> strides) implements ViewMapping {}

  /**
   * A row-major array of any element type, whose base pointer is so many bytes past the source's.
   *
   * @param dynamicSizes one for each {@code ?} of the type, or none if they are not operands
   */
  record Contiguous(Value byteShift, List<Value> dynamicSizes) implements ViewMapping {}

  /** Returns the mapping of a memref, or null if no operation that has one defines it. */
  static @Nullable ViewMapping of(Value memref) {
    Operation op = memref.definingOp();
    return (op != null && op.kind() instanceof Source source) ? source.viewMapping(op) : null;
  }
}
