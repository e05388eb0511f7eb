package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.Effect;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/** Declares the ops that open and close unaligned streams. Opening allocates, so none merge. */
final class StreamOps {
  static final List<DeclaredOp> ALL =
      List.of(
          PtoConstraints.declare("vldas")
              .operand("base", PtoConstraints.BASE)
              .result("result", PtoConstraints.STREAM)
              .format(" $base$attributes : type($base) -> type($result)")
              .effects(Effect.READ | Effect.ALLOCATE)
              .semantics((op, code) -> code.compute(op, (machine, in) -> Bits.ZERO))
              .build(),
          PtoConstraints.declare("init_align")
              .result("result", PtoConstraints.STREAM)
              .format("$attributes : type($result)")
              .effects(Effect.ALLOCATE)
              .semantics((op, code) -> code.compute(op, (machine, in) -> Bits.ZERO))
              .build(),
          PtoConstraints.declare("vstar")
              .operand("state", PtoConstraints.STREAM)
              .operand("base", PtoConstraints.BASE)
              .format(" $state, $base$attributes : type($state), type($base)")
              .effects(Effect.WRITE)
              .semantics(
                  (op, code) ->
                      code.act(op.operands(), (frame, in) -> flush(in[1], frame.machine())))
              .build());

  private StreamOps() {}

  /**
   * Flushes a stream. We do not know which bytes the hardware buffers, and buffer none. So a flush
   * writes nothing, but traces and comparisons see its address.
   */
  static void flush(RuntimeValue base, Machine machine) {
    RuntimeValue address = base instanceof MemRefDescriptor view ? view.base() : base;
    Memory.Site site = machine.memory().locate(address, 0, 1, "flush");
    machine.tracer().accessed(machine, site.object(), site.offset(), 0, true);
    machine.environment().accessedVolatile(address, ValueLayout.BYTE, Bits.ZERO, true, machine);
  }
}
