package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.machine.ElementList;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The memref or tensor that one executed operation accesses, with the indices where it starts. As
 * in compiled code, a subscript may run on into the next row. Leaving a memref's buffer is
 * undefined, and leaving a tensor gives poison, because a transfer on one may be speculated.
 */
final class AccessedBase {
  private final Machine machine;
  private final ValueLayout element;
  private final RuntimeValue base;
  private final MemRefDescriptor view;
  private final List<RuntimeValue> indices;

  /** The elements of a tensor after the writes so far, or null before the first. */
  private ElementList.@Nullable Editor written;

  private boolean isPoison;

  AccessedBase(
      Machine machine, ValueLayout element, RuntimeValue base, List<RuntimeValue> indices) {
    this.machine = machine;
    this.element = element;
    this.base = base;
    this.indices = indices;
    if (base instanceof TensorValue tensor) {
      view = MemRefDescriptor.contiguous(Pointer.NULL, 0, tensor.shape());
      isPoison = !Lists.all(indices, Numbers::isDefined);
    } else if (base instanceof MemRefDescriptor memref) {
      view = memref;
      indices.forEach(index -> Numbers.require(index, "an index"));
    } else {
      throw StopException.undefined("the base is not defined");
    }
  }

  int rank() {
    return indices.size();
  }

  /** Returns a copy of the indices, to which the caller adds the position of an element. */
  long[] start() {
    long[] start = new long[indices.size()];
    for (int at = 0; !isPoison && at < start.length; at++) {
      start[at] = Numbers.low(indices.get(at));
    }
    return start;
  }

  /** Returns the lanes that a mask enables. One that is not defined makes a tensor poison. */
  LongPredicate enabledBy(RuntimeValue[] operands, int mask) {
    isPoison |=
        base instanceof TensorValue
            && mask < operands.length
            && !Lists.all(VectorTypes.lanes(operands[mask]), Numbers::isDefined);
    return isPoison ? lane -> true : Masking.enabled(operands, mask);
  }

  /** Returns true if a subscript is past the end. A view of a pointer has no end. */
  boolean isPastEnd(long[] subscripts, int dimension) {
    long size = view.sizes().get(dimension);
    return size != ShapedType.DYNAMIC && subscripts[dimension] >= size;
  }

  private long linear(long[] subscripts) {
    long linear = view.offset();
    for (int dimension = 0; dimension < subscripts.length; dimension++) {
      linear += subscripts[dimension] * view.strides().get(dimension);
    }
    return linear;
  }

  private Pointer address(long[] subscripts) {
    return view.base().plus(linear(subscripts) * element.stride());
  }

  /** Returns true if an element of a memref lies outside the buffer. */
  boolean isOutsideBuffer(long[] subscripts) {
    Pointer address = address(subscripts);
    MemoryObject object = address.object();
    return object != null && !object.contains(address.offset(), element.size());
  }

  RuntimeValue read(long[] subscripts) {
    if (!(base instanceof TensorValue tensor)) {
      return machine.memory().load(address(subscripts), element, 1);
    }
    long at = linear(subscripts);
    return isPoison || at < 0 || at >= tensor.elements().size()
        ? element.poison()
        : tensor.elements().get((int) at);
  }

  void write(long[] subscripts, RuntimeValue value) {
    if (!(base instanceof TensorValue tensor)) {
      machine.memory().store(address(subscripts), element, 1, value);
      return;
    }
    if (written == null) {
      written = tensor.edit(machine.meter());
    }
    long at = linear(subscripts);
    if (at >= 0 && at < tensor.elements().size()) {
      written.set((int) at, value);
    } else {
      isPoison = true;
    }
  }

  /** Returns the tensor after the writes, or nothing for a memref. */
  List<RuntimeValue> results() {
    if (!(base instanceof TensorValue tensor)) {
      return List.of();
    }
    if (isPoison) {
      return List.of(TensorValue.splat(tensor.shape(), element.poison(), machine.meter()));
    }
    return List.of(written == null ? tensor : new TensorValue(tensor.shape(), written.finish()));
  }
}
