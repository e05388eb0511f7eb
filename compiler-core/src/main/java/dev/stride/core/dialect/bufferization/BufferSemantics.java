package dev.stride.core.dialect.bufferization;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.tensor.TensorSemantics;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Executes the operations of {@code bufferization}. A conversion copies the elements. */
final class BufferSemantics {
  private BufferSemantics() {}

  private static ValueLayout elementOf(Value value, Assembler code) {
    return code.layout(Tensors.elementOf(value.type()));
  }

  static void allocateTensor(Operation op, Assembler code) {
    if (BufferizationDialect.isCopy(op)) {
      code.move(Ops.values(op, "copy"), op.results());
    } else {
      TensorSemantics.empty(op, code);
    }
  }

  private static TensorValue read(RuntimeValue memref, ValueLayout element, Machine machine) {
    MemRefDescriptor view = MemRefDescriptor.require(memref).bounded();
    return TensorValue.of(
        view.sizes(),
        machine.meter(),
        number -> machine.memory().load(view.element(number, element), element, 1));
  }

  private static void write(
      TensorValue tensor, MemRefDescriptor view, ValueLayout element, Machine machine) {
    requireSameShape(tensor.shape(), view.sizes());
    for (int number = 0; number < tensor.elements().size(); number++) {
      machine.meter().spend(1);
      machine
          .memory()
          .store(view.element(number, element), element, 1, tensor.elements().get(number));
    }
  }

  private static void requireSameShape(List<Long> source, List<Long> destination) {
    if (!source.equals(destination)) {
      throw StopException.undefined("the source and the destination differ in shape");
    }
  }

  /** Returns a new buffer of the type of an operation's result, with the tensor's elements. */
  private static MemRefDescriptor buffer(
      Operation op, TensorValue tensor, ValueLayout element, Machine machine) {
    MemRefType type = MemRefType.of(op.result());
    if (type.isRanked() && !ShapedType.areCompatible(type.shape(), tensor.shape())) {
      throw StopException.undefined("the source does not have the shape of %s", type);
    }
    MemRefDescriptor view = MemRefDescriptor.of(type, Pointer.NULL, tensor.shape());
    long alignment = Long.highestOneBit(element.stride());
    MemoryObject object =
        machine.memory().allocate(MemoryObject.Kind.HEAP, view.extent(element), alignment, false);
    write(tensor, view.at(object.at(0)), element, machine);
    return view.at(object.at(0));
  }

  static void toTensor(Operation op, Assembler code) {
    ValueLayout element = elementOf(op.result(), code);
    code.compute(
        op, (machine, in) -> TensorSemantics.conforming(op, read(in[0], element, machine)));
  }

  static void toBuffer(Operation op, Assembler code) {
    ValueLayout element = elementOf(op.result(), code);
    Value original = BufferizationDialect.originalBuffer(op);
    if (original != null) {
      code.move(List.of(original), op.results());
    } else {
      code.compute(op, (machine, in) -> buffer(op, TensorValue.require(in[0]), element, machine));
    }
  }

  static void cloneBuffer(Operation op, Assembler code) {
    ValueLayout element = elementOf(op.result(), code);
    if (!Tensors.elementOf(op.operand(0).type()).equals(element.type())) {
      throw Assembler.unsupported(op);
    }
    code.compute(op, (machine, in) -> buffer(op, read(in[0], element, machine), element, machine));
  }

  static void materialize(Operation op, Assembler code) {
    ValueLayout element = elementOf(op.operand(0), code);
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          TensorValue source = TensorValue.require(in[0]);
          if (op.numResults() == 0) {
            write(source, MemRefDescriptor.require(in[1]).bounded(), element, frame.machine());
          } else {
            requireSameShape(source.shape(), TensorValue.require(in[1]).shape());
          }
          return List.of(source);
        });
  }

  /** Frees each owned buffer once, unless a retained memref is a view of it and takes it over. */
  static void deallocate(Operation op, Assembler code) {
    int count = Ops.values(op, "memrefs").size();
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          Set<Pointer> owned = new LinkedHashSet<>();
          for (int index = 0; index < count; index++) {
            if (ControlSemantics.holds(in[count + index])) {
              owned.add(MemRefDescriptor.require(in[index]).base());
            }
          }
          List<Pointer> retained =
              Lists.tabulate(
                  op.numResults(), at -> MemRefDescriptor.require(in[2 * count + at]).base());
          List<RuntimeValue> results =
              Lists.map(retained, base -> Bits.of(owned.contains(base) ? 1 : 0, 1));
          retained.forEach(owned::remove);
          owned.forEach(frame.memory()::free);
          return results;
        });
  }
}
