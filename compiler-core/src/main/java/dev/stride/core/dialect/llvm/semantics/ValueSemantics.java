package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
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
    ValueLayout layout = code.layout(op.result());
    code.compute(
        op, (machine, in) -> layout.map(in[0], (scalar, value) -> freeze(value, scalar, machine)));
  }

  private static RuntimeValue freeze(RuntimeValue value, ValueLayout scalar, Machine machine) {
    if (!Numbers.isDefined(value)) {
      machine.use(Nondeterminism.FREEZE);
    }
    return machine.choices().freeze(value, scalar);
  }

  public static void ptrToInt(Operation op, Assembler code) {
    int from = Lanes.of(op.operand(0), code).width();
    ValueLayout to = Lanes.of(op.result(), code);
    Computation cast =
        (machine, in) -> {
          machine.memory().expose((Pointer) in[0]);
          return CastSemantics.resize(in[0], from, to.width(), false);
        };
    Lanes.emit(op, code, Lanes.total(to, cast));
  }

  public static void intToPtr(Operation op, Assembler code) {
    int from = Lanes.of(op.operand(0), code).width();
    ValueLayout to = Lanes.of(op.result(), code);
    int width = Math.min(from, to.width());
    Computation cast =
        (machine, in) -> machine.memory().pointerTo(Bits.zeroExtend(Numbers.low(in[0]), width));
    Lanes.emit(op, code, Lanes.total(to, cast));
  }

  public static void extractValue(Operation op, List<Long> path, Assembler code) {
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

  public static void insertValue(Operation op, List<Long> path, Assembler code) {
    code.compute(op, (machine, in) -> inserted(in[0], path, in[1]));
  }

  private static RuntimeValue inserted(
      RuntimeValue aggregate, List<Long> path, RuntimeValue member) {
    if (path.isEmpty()) {
      return member;
    }
    int index = path.get(0).intValue();
    AggregateValue outer = (AggregateValue) aggregate;
    return outer.with(index, inserted(outer.get(index), path.subList(1, path.size()), member));
  }

  /** Returns the lane that an index selects, or -1 if it is undefined or out of range. */
  private static int lane(RuntimeValue given, int width, int count, Machine machine) {
    // A target's undef index gives poison only if it can be out of range.
    RuntimeValue index =
        given instanceof PartialBits partial && machine.choices().isTarget()
            ? partial.with(partial.undef())
            : given;
    BigInteger number =
        Numbers.isDefined(index) ? Numbers.unsigned(index, width) : BigInteger.valueOf(count);
    return number.compareTo(BigInteger.valueOf(count)) < 0 ? number.intValue() : -1;
  }

  public static void extractElement(Operation op, Assembler code) {
    int width = code.layout(op.operand(1)).width();
    code.compute(
        op,
        (machine, in) -> {
          int lane = lane(in[1], width, ((AggregateValue) in[0]).size(), machine);
          return lane < 0 ? RuntimeValue.POISON : ((AggregateValue) in[0]).get(lane);
        });
  }

  public static void insertElement(Operation op, Assembler code) {
    int width = code.layout(op.operand(2)).width();
    ValueLayout layout = code.layout(op.result());
    code.compute(
        op,
        (machine, in) -> {
          int lane = lane(in[2], width, layout.scalars(), machine);
          return lane < 0 ? layout.poison() : ((AggregateValue) in[0]).with(lane, in[1]);
        });
  }

  public static void shuffle(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) ->
            AggregateValue.of(((AggregateValue) in[2]).size(), at -> shuffled(in, at, machine)));
  }

  private static RuntimeValue shuffled(RuntimeValue[] in, int index, Machine machine) {
    int count = ((AggregateValue) in[0]).size();
    int lane = lane(((AggregateValue) in[2]).get(index), Integer.SIZE, 2 * count, machine);
    return lane < 0 ? RuntimeValue.POISON : ((AggregateValue) in[lane / count]).get(lane % count);
  }
}
