package dev.stride.core.dialect.pto;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Executes one {@link VectorAccess}, whose effective address has been computed. */
record AccessExecution(
    Operation op, Machine machine, Pointer address, List<RuntimeValue> operands) {
  private static final int MASK_BITS = PtoType.VECTOR_BYTES;

  static void translate(
      Operation op, Assembler code, Function<AccessExecution, List<RuntimeValue>> semantics) {
    VectorAccess access = requireNonNull(VectorAccess.of(op));
    int base = access.baseIndex(op);
    int offset = access.offsetIndex(op);
    boolean isPlain = access.isPlain(op);
    ValueLayout element =
        op.operand(base).type() instanceof MemRefType type ? code.layout(type.element()) : null;
    long unit = bytes(access.unitWidth(op));
    if (element != null && !isPlain) {
      throw Assembler.unsupported(op);
    }
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          RuntimeValue start =
              (element != null && in[base] instanceof MemRefDescriptor view)
                  ? view.start(element)
                  : in[base];
          RuntimeValue advanced =
              offset < in.length ? advanced(start, in[offset], unit, access.offset()) : start;
          RuntimeValue address = (isPlain && access.offset().displaces()) ? advanced : start;
          Pointer pointer = (Pointer) Numbers.require(address, "the address");
          AccessExecution execution =
              new AccessExecution(op, frame.machine(), pointer, List.of(in));
          List<RuntimeValue> results = new ArrayList<>(semantics.apply(execution));
          if (!isPlain) {
            results.add(advanced);
          }
          return results;
        });
  }

  private static RuntimeValue advanced(
      RuntimeValue start, RuntimeValue offset, long unit, VectorAccess.Offset kind) {
    if (!(start instanceof Pointer pointer && offset instanceof Bits amount)) {
      return RuntimeValue.POISON;
    }
    boolean unsigned = kind == VectorAccess.Offset.REPEAT;
    return pointer.plus(
        unit * (unsigned ? Bits.zeroExtend(amount.value(), Short.SIZE) : amount.value()));
  }

  static long bytesOf(Type element) {
    return bytes(PtoType.widthOf(element));
  }

  private static long bytes(long width) {
    if (width == 0 || width % Byte.SIZE != 0) {
      throw StopException.unsupported("the unit of this offset is not a known number of bytes");
    }
    return width / Byte.SIZE;
  }

  private RuntimeValue operand(String group) {
    return operands.get(((DeclaredOp) op.kind()).schema().group(group).start(op));
  }

  private List<RuntimeValue> storedLanes() {
    return ((AggregateValue) operand("value")).members();
  }

  private String distribution() {
    return Ops.has(op, "dist") ? Ops.string(op, "dist") : "NORM";
  }

  private StopException unknownDistribution() {
    return StopException.unsupported(
        "what the distribution '%s' does to these lanes is not known",
        StringAttribute.decode(distribution()));
  }

  private ValueLayout layoutOf(Value value) {
    return machine.linker().layout(value.type());
  }

  private ValueLayout row(long count, Type element) {
    return machine.linker().layout(new VectorType(count, false, element));
  }

  private AggregateValue read(Pointer from, long count, Type element) {
    return (AggregateValue) machine.memory().load(from, row(count, element), 1);
  }

  private void write(Pointer to, List<RuntimeValue> lanes, Type element) {
    machine.memory().store(to, row(lanes.size(), element), 1, new AggregateValue(lanes));
  }

  /** Visits each run of active lanes in {@code [from, to)}. Lane {@code from} is at the base. */
  private void forEachActive(
      ValueLayout vector, int from, int to, Pointer base, RunVisitor visitor) {
    AggregateValue mask = (AggregateValue) operand("mask");
    long bytes = bytes(vector.lane().width());
    int start = from;
    for (int lane = from; lane <= to; lane++) {
      if (lane == to
          || Numbers.requireLong(mask.get((int) (lane * bytes)), "a lane of the mask") == 0) {
        if (start < lane) {
          visitor.visit(base.plus(vector.offset(start - from)), start, lane);
        }
        start = lane + 1;
      }
    }
  }

  List<RuntimeValue> load() {
    ValueLayout vector = layoutOf(op.result());
    if (distribution().equals("NORM")) {
      return List.of(machine.memory().load(address, vector, 1));
    } else if (!distribution().equals("BRC_B" + vector.lane().width())) {
      throw unknownDistribution();
    }
    RuntimeValue element = machine.memory().load(address, vector.lane(), 1);
    return List.of(vector.build(lane -> element));
  }

  List<RuntimeValue> store() {
    ValueLayout vector = layoutOf(Ops.value(op, "value"));
    List<RuntimeValue> lanes = storedLanes();
    Type element = vector.lane().type();
    if (distribution().startsWith("1PT_")) {
      write(address, lanes.subList(0, 1), element);
    } else if (distribution().startsWith("NORM")) {
      forEachActive(
          vector,
          0,
          lanes.size(),
          address,
          (at, from, to) -> write(at, lanes.subList(from, to), element));
    } else {
      throw unknownDistribution();
    }
    return List.of();
  }

  private interface RunVisitor {
    void visit(Pointer at, int from, int to);
  }

  private void forEachBlock(ValueLayout vector, RunVisitor visitor) {
    long stride =
        Bits.zeroExtend(Numbers.requireLong(operand("stride"), "the block stride"), Short.SIZE);
    int length = (int) (VectorAccess.BLOCK_BYTES / bytes(vector.lane().width()));
    for (int block = 0; block < vector.count() / length; block++) {
      int first = block * length;
      Pointer start = address.plus(stride * block * VectorAccess.BLOCK_BYTES);
      forEachActive(vector, first, first + length, start, visitor);
    }
  }

  List<RuntimeValue> storeBlocks() {
    ValueLayout vector = layoutOf(Ops.value(op, "value"));
    List<RuntimeValue> lanes = storedLanes();
    forEachBlock(
        vector, (at, from, to) -> write(at, lanes.subList(from, to), vector.lane().type()));
    return List.of();
  }

  List<RuntimeValue> loadBlocks() {
    ValueLayout vector = layoutOf(op.result());
    List<RuntimeValue> lanes = new ArrayList<>(((AggregateValue) vector.zero()).members());
    forEachBlock(
        vector,
        (at, from, to) ->
            Collections.copy(
                lanes.subList(from, to), read(at, to - from, vector.lane().type()).members()));
    return List.of(new AggregateValue(lanes));
  }

  List<RuntimeValue> loadPair() {
    ValueLayout vector = layoutOf(op.result());
    if (!distribution().equals("DINTLV_B" + vector.lane().width())) {
      throw unknownDistribution();
    }
    int count = (int) vector.count();
    AggregateValue both = read(address, 2L * count, vector.lane().type());
    return List.of(
        AggregateValue.of(count, lane -> both.get(2 * lane)),
        AggregateValue.of(count, lane -> both.get(2 * lane + 1)));
  }

  List<RuntimeValue> loadMask() {
    int count =
        switch (distribution()) {
          case "NORM" -> MASK_BITS;
          case "US" -> MASK_BITS / 2;
          case "DS" -> MASK_BITS * 2;
          default -> throw unknownDistribution();
        };
    AggregateValue bits = read(address, count, IntegerType.I1);
    return List.of(AggregateValue.of(MASK_BITS, bit -> bits.get(bit * count / MASK_BITS)));
  }

  List<RuntimeValue> storeMask() {
    int every =
        switch (distribution()) {
          case "NORM" -> 1;
          case "PK" -> 2;
          default -> throw unknownDistribution();
        };
    AggregateValue mask = (AggregateValue) operand("mask");
    AggregateValue kept = AggregateValue.of(MASK_BITS / every, bit -> mask.get(bit * every));
    write(address, kept.members(), IntegerType.I1);
    return List.of();
  }

  /** Stores 0, because no operation that a run can execute sets the special register. */
  List<RuntimeValue> storeRegister() {
    write(address, List.of(Bits.ZERO), IntegerType.I32);
    return List.of();
  }

  List<RuntimeValue> flush() {
    StreamOps.flush(address, machine);
    return List.of();
  }

  List<RuntimeValue> loadUnaligned() {
    return List.of(machine.memory().load(address, layoutOf(op.result()), 1), operand("state"));
  }

  /** Appends to an unaligned stream. We write at once, so the stream buffers nothing. */
  List<RuntimeValue> append() {
    ValueLayout vector = layoutOf(Ops.value(op, "value"));
    long amount = Numbers.requireLong(operand("offset"), "the amount");
    if (amount < 0 || amount > vector.count()) {
      throw StopException.undefined("it appends %s of %s elements", amount, vector.count());
    } else if (amount > 0) {
      write(address, storedLanes().subList(0, (int) amount), vector.lane().type());
    }
    return List.of(operand("state"));
  }
}
