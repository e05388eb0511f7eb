package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.AccessSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;

/** The instruction {@code load T, ptr %address, align 4}. */
public final class LoadOp extends AccessInstruction {
  public static final LoadOp KIND = new LoadOp();

  private LoadOp() {
    super("load", 0);
  }

  @Override
  public Operation read(InstructionReader in) {
    boolean atomic = in.accept("atomic");
    int flags = in.flags(Flags.VOLATILE);
    Type type = in.type();
    Value address = in.nextTypedValue();
    return in.create(this, type, address)
        .setFlags(flags)
        .setProperties(AccessProperties.read(in, atomic, type));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    AccessProperties access = AccessProperties.of(op);
    out.text(access.isAtomic() ? "load atomic" : "load").flags(op.flags()).text(' ');
    out.type(op.result().type()).text(", ").typedValue(op.operand(0));
    access.printOrdering(out);
    out.alignment(access.alignment());
  }

  @Override
  public void check(Operation op) {
    checkAccess(op, op.result().type(), AtomicOrdering.RELEASE);
  }

  @Override
  public int effects(Operation op) {
    return effects(op, Effect.READ);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    AccessSemantics.load(op, alignment(op), code);
  }
}
