package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;

/** Executes the accesses of vectors to memrefs and tensors, one element of the base at a time. */
final class VectorAccessSemantics {
  /** Says which element of the base each part of a vector belongs to. */
  @FunctionalInterface
  private interface Addressing {
    /** Calls the visitor in order with each part that is accessed, and with its subscripts. */
    void forEach(AccessedBase base, RuntimeValue[] in, BiConsumer<Integer, long[]> visitor);
  }

  private VectorAccessSemantics() {}

  private static int indexOf(Operation op, String group) {
    return ((DeclaredOp) op.kind()).schema().group(group).start(op);
  }

  private static BiFunction<Machine, RuntimeValue[], AccessedBase> baseOf(
      Operation op, Assembler code) {
    ShapedType type = LoadStoreOps.baseType(op);
    ValueLayout element = code.layout(type.element());
    int first = indexOf(op, "base");
    return (machine, in) ->
        new AccessedBase(
            machine,
            element,
            in[first],
            Arrays.asList(in).subList(first + 1, first + 1 + type.rank()));
  }

  /** Returns the number of lanes in one element of the base. */
  private static int partSize(Operation op) {
    return (int) VectorTypes.of(LoadStoreOps.baseType(op).element()).elementCount();
  }

  /** Emits a read that starts from {@code otherwise} and replaces the parts that it accesses. */
  private static void emitRead(
      Operation op,
      Assembler code,
      Addressing addressing,
      Function<RuntimeValue[], List<RuntimeValue>> otherwise) {
    BiFunction<Machine, RuntimeValue[], AccessedBase> bases = baseOf(op, code);
    int size = partSize(op);
    code.compute(
        op.result(),
        Masking.operands(op),
        (machine, in) -> {
          AccessedBase base = bases.apply(machine, in);
          List<RuntimeValue> lanes = new ArrayList<>(otherwise.apply(in));
          addressing.forEach(
              base,
              in,
              (part, at) -> {
                List<RuntimeValue> read = VectorTypes.lanes(base.read(at));
                for (int lane = 0; lane < size; lane++) {
                  lanes.set(part * size + lane, read.get(lane));
                }
              });
          return new AggregateValue(lanes);
        });
  }

  private static void emitWrite(Operation op, Assembler code, Addressing addressing) {
    BiFunction<Machine, RuntimeValue[], AccessedBase> bases = baseOf(op, code);
    Type element = LoadStoreOps.baseType(op).element();
    int size = partSize(op);
    int value = indexOf(op, "value");
    code.perform(
        op.results(),
        Masking.operands(op),
        (frame, in) -> {
          AccessedBase base = bases.apply(frame.machine(), in);
          List<RuntimeValue> lanes = VectorTypes.lanes(in[value]);
          frame.machine().meter().spend(lanes.size());
          addressing.forEach(
              base,
              in,
              (part, at) ->
                  base.write(
                      at,
                      VectorTypes.pack(element, lanes.subList(part * size, (part + 1) * size))));
          return base.results();
        });
  }

  static void load(Operation op, Assembler code) {
    Addressing addressing = addressingOf(op, code);
    if (op.kind() != LoadStoreOps.LOAD) {
      int passThru = indexOf(op, "pass_thru");
      emitRead(op, code, addressing, in -> VectorTypes.lanes(in[passThru]));
      return;
    }
    // A plain load may run past the end of its buffer, and says nothing of those lanes.
    ValueLayout layout = code.layout(op.result());
    List<RuntimeValue> unknown =
        Collections.nCopies(layout.scalars(), layout.lane().asUndef(layout.lane().filler()));
    Addressing inside =
        (base, in, visitor) ->
            addressing.forEach(
                base,
                in,
                (part, at) -> {
                  if (part == 0 || !base.isOutsideBuffer(at)) {
                    visitor.accept(part, at);
                  }
                });
    emitRead(op, code, inside, in -> unknown);
  }

  static void store(Operation op, Assembler code) {
    emitWrite(op, code, addressingOf(op, code));
  }

  private static Addressing addressingOf(Operation op, Assembler code) {
    OpKind kind = op.kind();
    List<Long> span = LoadStoreOps.span(op);
    int parts = code.layout(Ops.value(op, "value")).scalars() / partSize(op);
    boolean isScattered = kind == LoadStoreOps.GATHER || kind == LoadStoreOps.SCATTER;
    boolean isCompact = kind == LoadStoreOps.EXPAND_LOAD || kind == LoadStoreOps.COMPRESS_STORE;
    if (LoadStoreOps.baseType(op).rank() < (isScattered ? 1 : span.size())) {
      throw Assembler.unsupported(op);
    }
    boolean hasMask = kind != LoadStoreOps.LOAD && kind != LoadStoreOps.STORE;
    int mask = hasMask ? indexOf(op, "mask") : op.numOperands();
    return (base, in, visitor) -> {
      LongPredicate enabled = base.enabledBy(in, mask).and(base.enabledBy(in, op.numOperands()));
      long taken = 0;
      for (int part = 0; part < parts; part++) {
        long[] offsets = VectorTypes.delinearize(part, span);
        taken = isCompact && offsets[offsets.length - 1] == 0 ? 0 : taken;
        if (!enabled.test(part)) {
          continue;
        } else if (isCompact) {
          offsets[offsets.length - 1] = taken++;
        } else if (isScattered) {
          RuntimeValue offset = VectorTypes.lanes(in[mask - 1]).get(part);
          offsets = new long[] {Numbers.requireLong(offset, "an index")};
        }
        long[] at = base.start();
        for (int each = 0; each < offsets.length; each++) {
          at[base.rank() - offsets.length + each] += offsets[each];
        }
        visitor.accept(part, at);
      }
    };
  }

  static void transferRead(Operation op, Assembler code) {
    Transfer transfer = Transfer.of(op);
    Addressing addressing = addressingOf(transfer, code);
    int count = code.layout(op.result()).scalars();
    int size = partSize(op);
    int padding = indexOf(op, "padding");
    int outerMask = op.numOperands();
    IntUnaryOperator maskLane = maskLanes(transfer);
    emitRead(
        op,
        code,
        addressing,
        in -> {
          List<RuntimeValue> pad = VectorTypes.lanes(in[padding]);
          LongPredicate enabled = Masking.enabled(in, outerMask);
          return Lists.tabulate(
              count,
              lane ->
                  in.length > outerMask + 1 && !enabled.test(maskLane.applyAsInt(lane / size))
                      ? VectorTypes.lanes(in[outerMask + 1]).get(lane)
                      : pad.get(lane % size));
        });
  }

  static void transferWrite(Operation op, Assembler code) {
    emitWrite(op, code, addressingOf(Transfer.of(op), code));
  }

  private static List<Long> partsOf(Transfer transfer) {
    return VectorTypes.shape(transfer.vector()).subList(0, transfer.dimensions().size());
  }

  /** Returns a function from each part of the vector to its lane of a mask. */
  private static IntUnaryOperator maskLanes(Transfer transfer) {
    List<Long> shape = partsOf(transfer);
    List<Integer> order = Transfer.maskOrder(transfer.dimensions());
    List<Long> maskShape = Lists.map(order, shape::get);
    return part -> {
      long[] position = VectorTypes.delinearize(part, shape);
      return (int) VectorTypes.linearize(maskShape, each -> position[order.get(each)]);
    };
  }

  private static Addressing addressingOf(Transfer transfer, Assembler code) {
    Operation op = transfer.op();
    int count = code.layout(transfer.vector()).scalars();
    if (!transfer.isElementwise()) {
      throw Assembler.unsupported(op);
    }
    List<Long> shape = partsOf(transfer);
    List<Integer> moving = Transfer.maskOrder(transfer.dimensions());
    IntUnaryOperator maskLane = maskLanes(transfer);
    int parts = count / partSize(op);
    int mask = indexOf(op, "mask");
    return (base, in, visitor) -> {
      LongPredicate enabled = base.enabledBy(in, mask).and(base.enabledBy(in, op.numOperands()));
      for (int part = 0; part < parts; part++) {
        long[] position = VectorTypes.delinearize(part, shape);
        long[] at = base.start();
        boolean isAccessed = mask == in.length || enabled.test(maskLane.applyAsInt(part));
        for (int each : moving) {
          int dimension = transfer.dimensions().get(each);
          at[dimension] += position[each];
          isAccessed &= transfer.inBounds().get(each) || !base.isPastEnd(at, dimension);
        }
        if (isAccessed) {
          visitor.accept(part, at);
        }
      }
    };
  }

  static void typeCast(Operation op, Assembler code) {
    ValueLayout element = code.layout(MemRefType.of(op.operand(0)).element());
    List<Long> shape = MemRefType.of(op.result()).shape();
    code.compute(
        op,
        (machine, in) ->
            in[0] instanceof MemRefDescriptor view
                ? MemRefDescriptor.contiguous(view.start(element), 0, shape)
                : RuntimeValue.POISON);
  }
}
