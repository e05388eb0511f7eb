package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The run-time value of a memref, like the descriptor that MLIR lowers it to. The offset and the
 * strides count elements. In a view of a pointer the first size may be {@link ShapedType#DYNAMIC},
 * which allows any index in that dimension.
 */
public record MemRefDescriptor(Pointer base, long offset, List<Long> sizes, List<Long> strides)
    implements RuntimeValue {
  /** Returns a descriptor with row-major strides. */
  public static MemRefDescriptor contiguous(Pointer base, long offset, List<Long> sizes) {
    Long[] strides = new Long[sizes.size()];
    long stride = 1;
    for (int dimension = sizes.size() - 1; dimension >= 0; dimension--) {
      strides[dimension] = stride;
      stride *= sizes.get(dimension);
    }
    return new MemRefDescriptor(base, offset, sizes, List.of(strides));
  }

  /**
   * Returns a descriptor with the static strides and offset of the type. A dynamic stride is chosen
   * as in a row-major layout, and a dynamic offset is 0.
   */
  public static MemRefDescriptor of(MemRefType type, Pointer base, List<Long> sizes) {
    MemRefDescriptor plain = contiguous(base, 0, sizes);
    if (type.layout() == null) {
      return plain;
    }
    StridedLayout layout = StridedLayout.of(type);
    if (layout == null) {
      throw StopException.unsupported("the layout of %s is not a sum of strides", type);
    }
    List<Long> strides = new ArrayList<>(layout.strides());
    long span = 1;
    for (int dimension = sizes.size() - 1; dimension >= 0; dimension--) {
      strides.set(
          dimension, strides.get(dimension) == ShapedType.DYNAMIC ? span : strides.get(dimension));
      span = Math.max(span, strides.get(dimension) * sizes.get(dimension));
    }
    return new MemRefDescriptor(
        base, layout.offset() == ShapedType.DYNAMIC ? 0 : layout.offset(), sizes, strides);
  }

  public static MemRefDescriptor require(RuntimeValue value) {
    if (!(value instanceof MemRefDescriptor view)) {
      throw StopException.undefined("the memref is not defined");
    }
    return view;
  }

  public boolean isBounded() {
    return sizes.isEmpty() || sizes.get(0) != ShapedType.DYNAMIC;
  }

  /** Returns this descriptor, or throws if it is a view of a pointer with no known size. */
  public MemRefDescriptor bounded() {
    if (!isBounded()) {
      throw StopException.unsupported("a view of a pointer has no size");
    }
    return this;
  }

  /** Returns the address of the first element. */
  public Pointer start(ValueLayout element) {
    return base.plus(offset * element.stride());
  }

  public MemRefDescriptor at(Pointer otherBase) {
    return new MemRefDescriptor(otherBase, offset, sizes, strides);
  }

  /** Returns the bytes from the base to the end of the last element, or -1 on overflow. */
  public long extent(ValueLayout element) {
    try {
      long last = offset;
      for (int dimension = 0; dimension < sizes.size(); dimension++) {
        long span = Math.multiplyExact(sizes.get(dimension) - 1, strides.get(dimension));
        last = Math.addExact(last, Math.max(0, span));
      }
      return sizes.contains(0L) ? 0 : Math.multiplyExact(last + 1, element.stride());
    } catch (ArithmeticException overflow) {
      return -1;
    }
  }

  /** Returns the number of elements, saturated at the largest long. */
  public long count() {
    return TensorType.of(sizes, IndexType.INDEX).elementCount();
  }

  /** Returns the address of the element with this row-major number. */
  public Pointer element(long number, ValueLayout element) {
    long linear = offset;
    long rest = number;
    for (int dimension = sizes.size() - 1; dimension >= 0; dimension--) {
      linear += rest % sizes.get(dimension) * strides.get(dimension);
      rest /= sizes.get(dimension);
    }
    return base.plus(linear * element.stride());
  }

  /** Returns the address for the indices from operand {@code first} on. Checks their bounds. */
  public Pointer element(RuntimeValue[] operands, int first, ValueLayout element, Machine machine) {
    long linear = offset;
    for (int dimension = 0; dimension < sizes.size(); dimension++) {
      long index = Numbers.requireLong(operands[first + dimension], "an index");
      if (sizes.size() == 1 && (index < 0 || index >= sizes.get(0))) {
        index = wrapped(index, element.stride(), machine);
      }
      if ((index < 0 || index >= sizes.get(dimension)) && (dimension > 0 || isBounded())) {
        throw StopException.undefined(
            "index %s is outside dimension %s, which has size %s",
            index, dimension, sizes.get(dimension));
      }
      linear += index * strides.get(dimension);
    }
    return base.plus(linear * element.stride());
  }

  /** Maps an index whose byte offset wraps to the element that a pointer would reach. */
  private static long wrapped(long index, long bytes, Machine machine) {
    long offset = index * bytes;
    if (bytes == 0 || offset / bytes == index || offset % bytes != 0) {
      return index;
    }
    machine.use(Nondeterminism.OVERFLOW);
    return offset / bytes;
  }

  /** Returns true if the sizes, strides and offset agree with all that the type fixes. */
  public boolean conformsTo(MemRefType type) {
    StridedLayout layout = StridedLayout.of(type);
    if (!type.isRanked() || layout == null || !ShapedType.areCompatible(type.shape(), sizes)) {
      return !type.isRanked();
    }
    List<Long> expected =
        type.layout() == null ? contiguous(base, 0, sizes).strides : layout.strides();
    return count() == 0
        || (ShapedType.areCompatible(layout.offset(), offset)
            && IntStream.range(0, sizes.size())
                .filter(at -> sizes.get(at) != 1)
                .allMatch(at -> ShapedType.areCompatible(expected.get(at), strides.get(at))));
  }
}
