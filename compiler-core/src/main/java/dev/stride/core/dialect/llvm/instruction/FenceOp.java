package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;

/** The instruction {@code fence acquire}. Its properties are an {@link AccessProperties}. */
public final class FenceOp extends Instruction {
  public static final FenceOp KIND = new FenceOp();

  private FenceOp() {
    super("fence");
  }

  @Override
  public Operation read(InstructionReader in) {
    return in.create(this).setProperties(AccessProperties.readOrdering(in));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    AccessProperties.of(op).printOrdering(out.text(mnemonic()));
  }

  @Override
  public void check(Operation op) {
    AccessProperties.of(op)
        .ordering()
        .requireNoneOf(op, AtomicOrdering.UNORDERED, AtomicOrdering.MONOTONIC);
  }

  @Override
  public int effects(Operation op) {
    return Effect.READ | Effect.WRITE;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    ControlSemantics.nothing(op, code);
  }
}
