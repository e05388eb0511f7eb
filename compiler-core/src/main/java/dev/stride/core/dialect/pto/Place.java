package dev.stride.core.dialect.pto;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.MemRefView;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Datum;
import dev.stride.core.machine.Form;
import dev.stride.core.machine.Group;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.Stop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One execution of a {@link VectorAccess}, at the address that it has worked out. */
record Place(Operation op, Machine machine, Pointer address, List<Datum> operands) {
  private static final int MASK_BITS = PtoType.VECTOR_BYTES;

  static void translate(Operation op, Assembler code, Function<Place, List<Datum>> meaning) {
    VectorAccess access = requireNonNull(VectorAccess.of(op));
    int base = access.baseIndex(op);
    int offset = access.offsetIndex(op);
    boolean isPlain = access.isPlain(op);
    Form element =
        op.operand(base).type() instanceof MemRefType type ? code.form(type.element()) : null;
    long unit = bytes(access.unitWidth(op));
    if (element != null && !isPlain) {
      throw Assembler.refusal(op);
    }
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          Datum start =
              (element != null && in[base] instanceof MemRefView view)
                  ? view.start(element)
                  : in[base];
          Datum moved =
              offset < in.length ? moved(start, in[offset], unit, access.offset()) : start;
          Datum address = (isPlain && access.offset().displaces()) ? moved : start;
          List<Datum> results =
              new ArrayList<>(
                  meaning.apply(
                      new Place(
                          op,
                          frame.machine(),
                          (Pointer) Numbers.require(address, "the address"),
                          List.of(in))));
          if (!isPlain) {
            results.add(moved);
          }
          return results;
        });
  }

  private static Datum moved(Datum start, Datum offset, long unit, VectorAccess.Offset kind) {
    if (!(start instanceof Pointer pointer && offset instanceof Bits amount)) {
      return Datum.POISON;
    }
    return pointer.plus(
        unit
            * (kind == VectorAccess.Offset.REPEAT
                ? Bits.zeroExtend(amount.value(), Short.SIZE)
                : amount.value()));
  }

  static long bytesOf(Type element) {
    return bytes(PtoType.widthOf(element));
  }

  private static long bytes(long width) {
    if (width == 0 || width % Byte.SIZE != 0) {
      throw Stop.unsupported("the unit of this offset is not a known number of bytes");
    }
    return width / Byte.SIZE;
  }

  private Datum operand(String group) {
    return operands.get(((DeclaredOp) op.kind()).layout().port(group).start(op));
  }

  private String distribution() {
    return Ops.has(op, "dist") ? Ops.string(op, "dist") : "NORM";
  }

  private Stop unknownDistribution() {
    return Stop.unsupported(
        "what the distribution '%s' does to these lanes is not known",
        StringAttribute.decode(distribution()));
  }

  private Form formOf(Value value) {
    return machine.linker().form(value.type());
  }

  private Form row(long count, Type element) {
    return machine.linker().form(new VectorType(count, false, element));
  }

  private Group read(Pointer from, long count, Type element) {
    return (Group) machine.memory().load(from, row(count, element), 1);
  }

  private void write(Pointer to, List<Datum> lanes, Type element) {
    machine.memory().store(to, row(lanes.size(), element), 1, new Group(lanes));
  }

  /** Visits each stretch of lanes, from one up to another, that the mask has on. */
  private void forEachActive(Form vector, int from, int to, BiConsumer<Integer, Integer> visitor) {
    Group mask = (Group) operand("mask");
    long bytes = bytes(vector.lane().width());
    int start = from;
    for (int lane = from; lane <= to; lane++) {
      if (lane == to
          || Numbers.requireLong(mask.get((int) (lane * bytes)), "a lane of the mask") == 0) {
        if (start < lane) {
          visitor.accept(start, lane);
        }
        start = lane + 1;
      }
    }
  }

  List<Datum> load() {
    Form vector = formOf(op.result());
    if (distribution().equals("NORM")) {
      return List.of(machine.memory().load(address, vector, 1));
    } else if (!distribution().equals("BRC_B" + vector.lane().width())) {
      throw unknownDistribution();
    }
    Datum element = machine.memory().load(address, vector.lane(), 1);
    return List.of(vector.build(lane -> element));
  }

  List<Datum> store() {
    Form vector = formOf(Ops.value(op, "value"));
    List<Datum> lanes = ((Group) operand("value")).members();
    if (distribution().startsWith("1PT_")) {
      write(address, lanes.subList(0, 1), vector.lane().type());
    } else if (distribution().startsWith("NORM")) {
      forEachActive(
          vector,
          0,
          lanes.size(),
          (from, to) ->
              write(
                  address.plus(vector.offset(from)),
                  lanes.subList(from, to),
                  vector.lane().type()));
    } else {
      throw unknownDistribution();
    }
    return List.of();
  }

  private interface Stretch {
    void visit(Pointer place, int from, int to);
  }

  private void forEachBlock(Form vector, Stretch visitor) {
    long stride =
        Bits.zeroExtend(Numbers.requireLong(operand("stride"), "the block stride"), Short.SIZE);
    int length = (int) (VectorAccess.BLOCK_BYTES / bytes(vector.lane().width()));
    for (int block = 0; block < vector.count() / length; block++) {
      int first = block * length;
      Pointer start = address.plus(stride * block * VectorAccess.BLOCK_BYTES);
      forEachActive(
          vector,
          first,
          first + length,
          (from, to) -> visitor.visit(start.plus(vector.offset(from - first)), from, to));
    }
  }

  List<Datum> storeBlocks() {
    Form vector = formOf(Ops.value(op, "value"));
    List<Datum> lanes = ((Group) operand("value")).members();
    forEachBlock(
        vector, (place, from, to) -> write(place, lanes.subList(from, to), vector.lane().type()));
    return List.of();
  }

  List<Datum> loadBlocks() {
    Form vector = formOf(op.result());
    List<Datum> lanes = new ArrayList<>(((Group) vector.zero()).members());
    forEachBlock(
        vector,
        (place, from, to) ->
            Collections.copy(
                lanes.subList(from, to), read(place, to - from, vector.lane().type()).members()));
    return List.of(new Group(lanes));
  }

  List<Datum> loadPair() {
    Form vector = formOf(op.result());
    if (!distribution().equals("DINTLV_B" + vector.lane().width())) {
      throw unknownDistribution();
    }
    int count = (int) vector.count();
    Group both = read(address, 2L * count, vector.lane().type());
    return List.of(
        Group.of(count, lane -> both.get(2 * lane)),
        Group.of(count, lane -> both.get(2 * lane + 1)));
  }

  List<Datum> loadMask() {
    int count =
        switch (distribution()) {
          case "NORM" -> MASK_BITS;
          case "US" -> MASK_BITS / 2;
          case "DS" -> MASK_BITS * 2;
          default -> throw unknownDistribution();
        };
    Group bits = read(address, count, IntegerType.I1);
    return List.of(Group.of(MASK_BITS, bit -> bits.get(bit * count / MASK_BITS)));
  }

  List<Datum> storeMask() {
    int every =
        switch (distribution()) {
          case "NORM" -> 1;
          case "PK" -> 2;
          default -> throw unknownDistribution();
        };
    Group mask = (Group) operand("mask");
    write(
        address,
        Group.of(MASK_BITS / every, bit -> mask.get(bit * every)).members(),
        IntegerType.I1);
    return List.of();
  }

  /** No operation that we know sets the register, so it holds 0. */
  List<Datum> storeRegister() {
    write(address, List.of(Bits.ZERO), IntegerType.I32);
    return List.of();
  }

  List<Datum> flush() {
    StreamOps.flush(address, machine);
    return List.of();
  }

  List<Datum> loadUnaligned() {
    return List.of(machine.memory().load(address, formOf(op.result()), 1), operand("state"));
  }

  /** It writes at once, so a stream holds nothing back. */
  List<Datum> append() {
    Form vector = formOf(Ops.value(op, "value"));
    long amount = Numbers.requireLong(operand("offset"), "the amount");
    if (amount < 0 || amount > vector.count()) {
      throw Stop.undefined("it appends %s of %s elements", amount, vector.count());
    } else if (amount > 0) {
      write(
          address,
          ((Group) operand("value")).members().subList(0, (int) amount),
          vector.lane().type());
    }
    return List.of(operand("state"));
  }
}
