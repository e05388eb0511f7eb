package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Executes the operations that allocate memrefs, and that read and write through them. */
public final class MemRefSemantics {
  private MemRefSemantics() {}

  static ValueLayout elementOf(Value memref, Assembler code) {
    return code.layout(MemRefType.of(memref).element());
  }

  private static List<Value> joined(Value first, List<Value> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  /** Emits a load at these indices. */
  public static void load(Operation op, List<Value> indices, Assembler code) {
    ValueLayout element = elementOf(op.operand(0), code);

    code.compute(
        op.result(),
        joined(op.operand(0), indices),
        (machine, in) ->
            machine
                .memory()
                .load(
                    MemRefDescriptor.require(in[0]).element(in, 1, element, machine), element, 1));
  }

  public static void store(Operation op, List<Value> indices, Assembler code) {
    ValueLayout element = elementOf(op.operand(1), code);

    emitStore(joined(op.operand(0), joined(op.operand(1), indices)), element, code);
  }

  /** Emits a store whose operands are the value, the memref and the indices. */
  private static void emitStore(List<Value> operands, ValueLayout element, Assembler code) {
    code.act(
        operands,
        (frame, in) -> {
          Pointer address =
              MemRefDescriptor.require(in[1]).element(in, 2, element, frame.machine());
          frame.memory().store(address, element, 1, in[0]);
        });
  }

  static void update(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    Computation combine = ReductionKind.of(Ops.number(op, "kind"), layout).combine();
    code.compute(
        op,
        (machine, in) -> {
          Pointer address = MemRefDescriptor.require(in[1]).element(in, 2, layout, machine);
          RuntimeValue old = machine.memory().load(address, layout, 1);
          RuntimeValue combined = combine.apply(machine, new RuntimeValue[] {old, in[0]});
          machine.memory().store(address, layout, 1, combined);
          return old;
        });
  }

  /** Executes {@code generic_atomic_rmw}. As in its lowering, the result is the old value. */
  static void updateByRegion(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    load(op, Ops.values(op, "indices"), code);
    code.move(op.results(), op.body().entry().arguments());
    code.region(op.body(), exit -> emitStore(joined(exit.operand(0), op.operands()), layout, code));
  }

  static void copy(Operation op, Assembler code) {
    copy(op.operand(0), op.operand(1), code);
  }

  /** Emits a copy of all elements of one memref to another of the same shape. */
  public static void copy(Value original, Value duplicate, Assembler code) {
    ValueLayout element = elementOf(original, code);
    code.act(
        List.of(original, duplicate),
        (frame, in) -> {
          MemRefDescriptor source = MemRefDescriptor.require(in[0]);
          MemRefDescriptor target = MemRefDescriptor.require(in[1]);
          if (!source.bounded().sizes().equals(target.bounded().sizes())) {
            throw StopException.undefined("the two memrefs differ in shape");
          }
          frame.machine().meter().spend(source.count());
          for (long number = 0, count = source.count(); number < count; number++) {
            Pointer to = target.element(number, element);
            frame.memory().copy(to, source.element(number, element), element.size(), true);
          }
        });
  }

  /** Returns the sizes of a type, taking the dynamic ones from operand {@code first} on. */
  public static List<Long> sizes(MemRefType type, RuntimeValue[] operands, int first) {
    List<Long> sizes = new ArrayList<>();
    int next = first;
    for (long size : type.shape()) {
      sizes.add(
          size == ShapedType.DYNAMIC ? Numbers.requireLong(operands[next++], "a size") : size);
      if (sizes.get(sizes.size() - 1) < 0) {
        throw StopException.undefined("a size is negative");
      }
    }
    return sizes;
  }

  static void allocate(Operation op, Assembler code) {
    if (!Ops.values(op, "symbols").isEmpty()) {
      throw StopException.unsupported("the layout of %s has symbols", op.result().type());
    }
    ValueLayout element = elementOf(op.result(), code);
    code.compute(
        op,
        (machine, in) -> allocate(op, sizes(MemRefType.of(op.result()), in, 0), element, machine));
  }

  private static MemRefDescriptor allocate(
      Operation op, List<Long> sizes, ValueLayout element, Machine machine) {
    MemRefDescriptor view = MemRefDescriptor.of(MemRefType.of(op.result()), Pointer.NULL, sizes);
    long alignment =
        Ops.has(op, "alignment")
            ? Ops.number(op, "alignment")
            : Long.highestOneBit(element.stride());
    long bytes = view.extent(element);
    return view.at(
        op.kind() == AllocationOps.ALLOCA
            ? machine.frame().allocate(bytes, alignment)
            : machine.memory().allocate(MemoryObject.Kind.HEAP, bytes, alignment, false).at(0));
  }

  static void reallocate(Operation op, Assembler code) {
    ValueLayout element = elementOf(op.result(), code);
    code.compute(
        op,
        (machine, in) -> {
          MemRefDescriptor old = MemRefDescriptor.require(in[0]);
          MemRefDescriptor fresh =
              allocate(op, sizes(MemRefType.of(op.result()), in, 1), element, machine);
          long bytes = Math.min(old.extent(element), fresh.extent(element));
          machine.memory().copy(fresh.base(), old.base(), bytes, false);
          machine.memory().free(old.base());
          return fresh;
        });
  }

  static void free(Operation op, Assembler code) {
    code.act(
        op.operands(), (frame, in) -> frame.memory().free(MemRefDescriptor.require(in[0]).base()));
  }

  static void global(Operation op, Assembler code) {
    MemRefType type = MemRefType.of(op.result());
    AscribedAttribute symbol = new AscribedAttribute(Ops.get(op, "name"), PointerType.DEFAULT);
    Pointer base = (Pointer) code.linker().constant(symbol, op);
    MemRefDescriptor view = MemRefDescriptor.of(type, base, type.shape());
    code.compute(op, (machine, in) -> view);
  }

  static void scope(Operation op, Assembler code) {
    withStackScope(code, () -> RegionSemantics.once(op, code));
  }

  /** Emits the steps of {@code body}, and then frees the stack memory that they allocate. */
  public static void withStackScope(Assembler code, Runnable body) {
    int mark = code.temporary();
    code.emit(frame -> frame.set(mark, new Bits(frame.stackSave())));
    body.run();
    code.emit(frame -> frame.stackRestore(Numbers.low(frame.get(mark))));
  }
}
