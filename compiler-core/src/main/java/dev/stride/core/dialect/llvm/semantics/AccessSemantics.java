package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.semantics.AtomicBinOp;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;

/**
 * What the instructions do that allocate and access memory. With one thread, atomic accesses are
 * plain ones.
 */
public final class AccessSemantics {
  private AccessSemantics() {}

  public static void allocate(Operation op, Type type, long alignment, Assembler code) {
    long stride = code.linker().form(type).stride();
    int width = op.operandCount() == 0 ? 0 : code.form(op.operand(0)).width();
    code.compute(
        op,
        (machine, in) -> {
          long count =
              in.length == 0 ? 1 : Bits.zeroExtend(Numbers.requireLong(in[0], "the count"), width);
          return machine
              .frame()
              .allocate(Math.multiplyHigh(count, stride) == 0 ? count * stride : -1, alignment);
        });
  }

  private static RuntimeValue read(
      Operation op, RuntimeValue address, ValueLayout form, long alignment, Machine machine) {
    RuntimeValue value = machine.memory().load(address, form, alignment);
    if (op.hasFlag(Flags.VOLATILE)) {
      machine.environment().accessedVolatile(address, form, value, false, machine);
    }
    return value;
  }

  private static void write(
      Operation op,
      RuntimeValue address,
      ValueLayout form,
      long alignment,
      RuntimeValue value,
      Machine machine) {
    machine.memory().store(address, form, alignment, value);
    if (op.hasFlag(Flags.VOLATILE)) {
      machine.environment().accessedVolatile(address, form, value, true, machine);
    }
  }

  public static void load(Operation op, long alignment, Assembler code) {
    ValueLayout form = code.form(op.result());
    code.compute(op, (machine, in) -> read(op, in[0], form, alignment, machine));
    ValueGuarantee.of(op).emit(op.result(), "the loaded value", code);
  }

  public static void store(Operation op, long alignment, Assembler code) {
    ValueLayout form = code.form(op.operand(0));
    code.act(
        op.operands(), (frame, in) -> write(op, in[1], form, alignment, in[0], frame.machine()));
  }

  public static void exchange(Operation op, long alignment, Assembler code) {
    ValueLayout form = code.form(op.operand(1));
    code.compute(
        op,
        (machine, in) -> {
          RuntimeValue old =
              Numbers.require(read(op, in[0], form, alignment, machine), "the compared value");
          boolean equal =
              ComparisonSemantics.order(
                      old, Numbers.require(in[1], "the expected value"), form.width(), true)
                  == 0;
          if (equal) {
            write(op, in[0], form, alignment, in[2], machine);
          }
          return AggregateValue.of(old, Bits.of(equal));
        });
  }

  public static void update(Operation op, AtomicBinOp binOp, long alignment, Assembler code) {
    ValueLayout form = code.form(op.result());
    Computation combine = Lanes.over(form, CombiningKinds.of(binOp, form.lane()));
    code.compute(
        op,
        (machine, in) -> {
          RuntimeValue old = read(op, in[0], form, alignment, machine);
          write(
              op,
              in[0],
              form,
              alignment,
              combine.apply(machine, new RuntimeValue[] {old, in[1]}),
              machine);
          return old;
        });
  }
}
