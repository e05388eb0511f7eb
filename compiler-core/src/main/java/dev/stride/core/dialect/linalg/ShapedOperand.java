package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.ElementList;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand of a running operation, whose elements it reads and writes by their subscripts. */
sealed interface ShapedOperand {
  List<Long> shape();

  RuntimeValue get(long[] subscripts);

  void set(long[] subscripts, RuntimeValue element);

  /** Returns the operand with all that was written to it. */
  RuntimeValue finish();

  /** Wraps a memref or a tensor. Any other value counts as a tensor without dimensions. */
  static ShapedOperand of(Type type, RuntimeValue value, ValueLayout element, Machine machine) {
    if (type instanceof MemRefType) {
      return new Buffer(MemRefDescriptor.require(value).bounded(), element, machine.memory());
    }
    return new Tensor(
        type instanceof TensorType
            ? TensorValue.require(value)
            : new TensorValue(List.of(), List.of(value)),
        machine.meter());
  }

  /** A memref, which is written in place. */
  record Buffer(MemRefDescriptor view, ValueLayout element, Memory memory)
      implements ShapedOperand {
    @Override
    public List<Long> shape() {
      return view.sizes();
    }

    private Pointer address(long[] subscripts) {
      long offset = 0;
      for (int at = 0; at < subscripts.length; at++) {
        offset += TensorValue.checkIndex(subscripts[at], at, shape()) * view.strides().get(at);
      }
      return view.start(element).plus(offset * element.stride());
    }

    @Override
    public RuntimeValue get(long[] subscripts) {
      return memory.load(address(subscripts), element, 1);
    }

    @Override
    public void set(long[] subscripts, RuntimeValue value) {
      memory.store(address(subscripts), element, 1, value);
    }

    @Override
    public RuntimeValue finish() {
      return view;
    }
  }

  /** A tensor, which is copied at the first write. */
  final class Tensor implements ShapedOperand {
    private final TensorValue initial;
    private final ResourceMeter meter;
    private ElementList.@Nullable Editor copy;

    Tensor(TensorValue initial, ResourceMeter meter) {
      this.initial = initial;
      this.meter = meter;
    }

    @Override
    public List<Long> shape() {
      return initial.shape();
    }

    @Override
    public RuntimeValue get(long[] subscripts) {
      return copy == null ? initial.get(subscripts) : copy.get(initial.number(subscripts));
    }

    @Override
    public void set(long[] subscripts, RuntimeValue element) {
      if (copy == null) {
        copy = initial.edit(meter);
      }
      copy.set(initial.number(subscripts), element);
    }

    @Override
    public RuntimeValue finish() {
      return copy == null ? initial : new TensorValue(shape(), copy.finish());
    }
  }
}
