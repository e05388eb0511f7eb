package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.math.BigInteger;
import java.util.List;

/** Executes freeze, the pointer casts, and the instructions on aggregates and vectors. */
public final class ValueSemantics {
  private ValueSemantics() {}

  public static void freeze(Operation op, Assembler code) {
    ValueLayout layout = code.form(op.result());
    code.compute(
        op,
        (machine, in) ->
            layout.map(
                in[0],
                (scalar, value) -> {
                  if (Numbers.isDefined(value)) {
                    return value;
                  }
                  machine.use(Nondeterminism.FREEZING);
                  if (machine.variant() == 0) {
                    return value instanceof PartialBits partial
                        ? partial.sample()
                        : scalar.filler();
                  }
                  BigInteger open =
                      value instanceof PartialBits partial
                          ? partial.unknown()
                          : Numbers.ones(scalar.width());
                  BigInteger known =
                      value instanceof PartialBits partial
                          ? Numbers.unsigned(partial.sample(), scalar.width()).andNot(open)
                          : BigInteger.ZERO;
                  return scalar.ofBits(machine.variant() == 1 ? known : known.or(open));
                }));
  }

  public static void toAddress(Operation op, Assembler code) {
    int from = Lanes.of(op.operand(0), code).width();
    ValueLayout to = Lanes.of(op.result(), code);
    Lanes.emit(
        op,
        code,
        Lanes.total(
            to,
            (machine, in) -> {
              machine.memory().expose((Pointer) in[0]);
              return CastSemantics.resize(in[0], from, to.width(), false);
            }));
  }

  public static void fromAddress(Operation op, Assembler code) {
    int from = Lanes.of(op.operand(0), code).width();
    ValueLayout to = Lanes.of(op.result(), code);
    Lanes.emit(
        op,
        code,
        Lanes.total(
            to,
            (machine, in) ->
                machine
                    .memory()
                    .pointerTo(Bits.zeroExtend(Numbers.low(in[0]), Math.min(from, to.width())))));
  }

  public static void extractMember(Operation op, List<Long> path, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          RuntimeValue member = in[0];
          for (long index : path) {
            member = ((AggregateValue) member).get((int) index);
          }
          return member;
        });
  }

  public static void insertMember(Operation op, List<Long> path, Assembler code) {
    code.compute(op, (machine, in) -> inserted(in[0], path, in[1]));
  }

  private static RuntimeValue inserted(RuntimeValue aggregate, List<Long> path, RuntimeValue member) {
    if (path.isEmpty()) {
      return member;
    }
    int index = path.get(0).intValue();
    return ((AggregateValue) aggregate)
        .with(
            index,
            inserted(((AggregateValue) aggregate).get(index), path.subList(1, path.size()), member));
  }

  /** Returns the lane that an index selects, or -1 if it is undefined or out of range. */
  private static int lane(RuntimeValue index, int width, int count) {
    BigInteger number =
        Numbers.isDefined(index) ? Numbers.unsigned(index, width) : BigInteger.valueOf(count);
    return number.compareTo(BigInteger.valueOf(count)) < 0 ? number.intValue() : -1;
  }

  public static void extractLane(Operation op, Assembler code) {
    int width = code.form(op.operand(1)).width();
    code.compute(
        op,
        (machine, in) -> {
          int lane = lane(in[1], width, ((AggregateValue) in[0]).size());
          return lane < 0 ? RuntimeValue.POISON : ((AggregateValue) in[0]).get(lane);
        });
  }

  public static void insertLane(Operation op, Assembler code) {
    int width = code.form(op.operand(2)).width();
    ValueLayout layout = code.form(op.result());
    code.compute(
        op,
        (machine, in) -> {
          int lane = lane(in[2], width, layout.scalars());
          return lane < 0 ? layout.poison() : ((AggregateValue) in[0]).with(lane, in[1]);
        });
  }

  public static void shuffle(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          int count = ((AggregateValue) in[0]).size();
          return AggregateValue.of(
              ((AggregateValue) in[2]).size(),
              index -> {
                int lane = lane(((AggregateValue) in[2]).get(index), Integer.SIZE, 2 * count);
                return lane < 0
                    ? RuntimeValue.POISON
                    : ((AggregateValue) in[lane / count]).get(lane % count);
              });
        });
  }
}
