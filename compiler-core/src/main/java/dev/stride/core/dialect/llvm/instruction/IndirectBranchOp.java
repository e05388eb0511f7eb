package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;

/** The instruction {@code indirectbr ptr %address, [label %a, label %b]}. */
public final class IndirectBranchOp extends PureInstruction {
  public static final IndirectBranchOp KIND = new IndirectBranchOp();

  private IndirectBranchOp() {
    super("indirectbr", Trait.TERMINATOR);
  }

  @Override
  public Operation read(InstructionReader in) {
    Value address = in.typedValue();
    in.expect(',');
    in.expect('[');
    return in.create(this, address).setSuccessors(in.listUntil(']', in::label));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedOperands(op).text(", ").labels(op, 0, op.numSuccessors());
  }

  @Override
  public void check(Operation op) {
    requirePointer(op, op.operand(0));
  }

  @Override
  public void translate(Operation op, Assembler code) {
    CallSemantics.indirectBranch(op, code);
  }
}
