package dev.stride.core.dialect.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Box;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Executes {@code affine.vector_load} and {@code affine.vector_store}, one lane at a time. */
final class AffineVectorSemantics {
  private AffineVectorSemantics() {}

  static void load(Operation op, Assembler code) {
    ValueLayout lane = laneOf(op, code);
    List<Long> sizes = sizesOf(op);
    code.compute(
        op.result(),
        operands(op, code),
        (machine, in) ->
            new AggregateValue(
                Lists.map(
                    addresses(machine, in, sizes, lane),
                    address -> machine.memory().load(address, lane, 1))));
  }

  static void store(Operation op, Assembler code) {
    ValueLayout lane = laneOf(op, code);
    List<Long> sizes = sizesOf(op);
    List<Value> operands = operands(op, code);
    operands.add(op.operand(0));
    code.act(
        operands,
        (frame, in) -> {
          List<Pointer> addresses = addresses(frame.machine(), in, sizes, lane);
          for (int at = 0; at < addresses.size(); at++) {
            RuntimeValue value = ((AggregateValue) in[in.length - 1]).members().get(at);
            frame.memory().store(addresses.get(at), lane, 1, value);
          }
        });
  }

  private static List<Value> operands(Operation op, Assembler code) {
    List<Value> operands = new ArrayList<>(List.of(Ops.value(op, "memref")));
    operands.addAll(AffineEvaluation.emit(op, MapSite.SUBSCRIPTS.get(op), code));
    return operands;
  }

  /** Returns the layout of a lane. A vector is packed, so its lanes must have no padding. */
  private static ValueLayout laneOf(Operation op, Assembler code) {
    ValueLayout lane = code.layout(Ops.value(op, "value")).lane();
    if (lane.width() != lane.stride() * Byte.SIZE) {
      throw Assembler.unsupported(op);
    }
    return lane;
  }

  private static List<Long> sizesOf(Operation op) {
    if (requireNonNull(BulkAccessOpInterface.of(op)).get(0).extent() instanceof Box box) {
      return box.sizes();
    }
    throw Assembler.unsupported(op);
  }

  private static List<Pointer> addresses(
      Machine machine, RuntimeValue[] in, List<Long> sizes, ValueLayout lane) {
    MemRefDescriptor memref = MemRefDescriptor.require(in[0]);
    Pointer start = memref.element(in, 1, lane, machine);
    MemRefDescriptor lanes = new MemRefDescriptor(start, 0, sizes, memref.strides());
    machine.meter().spend(lanes.count());
    return LongStream.range(0, lanes.count()).mapToObj(at -> lanes.element(at, lane)).toList();
  }
}
