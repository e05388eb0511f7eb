package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.AccessSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;

/** The instruction {@code store T %value, ptr %address, align 4}. */
public final class StoreOp extends AccessInstruction {
  public static final StoreOp KIND = new StoreOp();

  /** The index of the address among the operands. */
  public static final int ADDRESS = 1;

  private StoreOp() {
    super("store", ADDRESS);
  }

  public static Value storedValue(Operation store) {
    return store.operand(0);
  }

  @Override
  public Operation read(InstructionReader in) {
    boolean atomic = in.accept("atomic");
    int flags = in.flags(Flags.VOLATILE);
    Value value = in.typedValue();
    return in.create(this, value, in.nextTypedValue())
        .setFlags(flags)
        .setProperties(AccessProperties.read(in, atomic, value.type()));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    AccessProperties access = AccessProperties.of(op);
    out.text(access.isAtomic() ? "store atomic" : "store").flags(op.flags()).text(' ');
    access.printOrdering(out.typedOperands(op));
    out.alignment(access.alignment());
  }

  @Override
  public void check(Operation op) {
    checkAccess(op, storedValue(op).type(), AtomicOrdering.ACQUIRE);
  }

  @Override
  public int effects(Operation op) {
    return effects(op, Effect.WRITE) | (op.hasFlag(Flags.VOLATILE) ? Effect.DIVERGE : Effect.NONE);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    AccessSemantics.store(op, alignment(op), code);
  }
}
