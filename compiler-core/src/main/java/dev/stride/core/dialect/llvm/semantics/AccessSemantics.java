package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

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
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;

/** Executes allocas and memory accesses. There is one thread, so atomics are plain accesses. */
public final class AccessSemantics {
  private AccessSemantics() {}

  public static void alloca(Operation op, Type type, long alignment, Assembler code) {
    long stride = code.linker().layout(type).stride();
    int width = op.numOperands() == 0 ? 0 : code.layout(op.operand(0)).width();
    code.compute(
        op,
        (machine, in) -> {
          long count =
              in.length == 0 ? 1 : Bits.zeroExtend(Numbers.requireLong(in[0], "the count"), width);
          long size = Math.multiplyHigh(count, stride) == 0 ? count * stride : -1;
          Pointer start = machine.frame().allocate(size, alignment);
          requireNonNull(start.object()).setAlignment(alignment);
          return start;
        });
  }

  private static RuntimeValue read(
      Operation op, RuntimeValue address, ValueLayout layout, long alignment, Machine machine) {
    RuntimeValue value = machine.memory().load(address, layout, alignment);
    if (op.hasFlag(Flags.VOLATILE)) {
      machine.environment().accessedVolatile(address, layout, value, false, machine);
    }
    return value;
  }

  private static void write(
      Operation op,
      RuntimeValue address,
      ValueLayout layout,
      long alignment,
      RuntimeValue value,
      Machine machine) {
    machine.memory().store(address, layout, alignment, value);
    if (op.hasFlag(Flags.VOLATILE)) {
      machine.environment().accessedVolatile(address, layout, value, true, machine);
    }
  }

  public static void load(Operation op, long alignment, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    code.compute(op, (machine, in) -> read(op, in[0], layout, alignment, machine));
    ValueGuarantee.of(op).emit(op.result(), "the loaded value", code);
  }

  public static void store(Operation op, long alignment, Assembler code) {
    ValueLayout layout = code.layout(op.operand(0));
    code.act(
        op.operands(), (frame, in) -> write(op, in[1], layout, alignment, in[0], frame.machine()));
  }

  public static void compareExchange(Operation op, long alignment, Assembler code) {
    ValueLayout layout = code.layout(op.operand(1));
    code.compute(
        op,
        (machine, in) -> {
          RuntimeValue old =
              Numbers.require(read(op, in[0], layout, alignment, machine), "the compared value");
          RuntimeValue expected = Numbers.require(in[1], "the expected value");
          boolean equal = ComparisonSemantics.order(old, expected, layout.width(), true) == 0;
          if (equal) {
            write(op, in[0], layout, alignment, in[2], machine);
          }
          return AggregateValue.of(old, Bits.of(equal));
        });
  }

  public static void atomicRMW(Operation op, AtomicBinOp binOp, long alignment, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    Computation combine = Lanes.over(layout, CombiningKinds.of(binOp, layout.lane()));
    code.compute(
        op,
        (machine, in) -> {
          RuntimeValue old = read(op, in[0], layout, alignment, machine);
          RuntimeValue updated = combine.apply(machine, new RuntimeValue[] {old, in[1]});
          write(op, in[0], layout, alignment, updated, machine);
          return old;
        });
  }
}
