package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.VAListSemantics;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;

/** The instruction {@code va_arg ptr %list, i32}. */
public final class VAArgOp extends Instruction {
  public static final VAArgOp KIND = new VAArgOp();

  private VAArgOp() {
    super("va_arg");
  }

  @Override
  public Operation read(InstructionReader in) {
    Value list = in.typedValue();
    in.expect(',');
    return in.create(this, in.type(), list);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedOperands(op).text(", ").type(op.result().type());
  }

  @Override
  public void check(Operation op) {
    Type type = op.result().type();
    requireOperand(op, Types.isFirstClass(type), "the type of a value", type);
  }

  @Override
  public int effects(Operation op) {
    return Effect.READ | Effect.WRITE;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    VAListSemantics.translate(op, code);
  }
}
