package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.Assembler;

/** The instruction {@code select i1 %condition, T %whenTrue, T %whenFalse}. */
public final class SelectOp extends PureInstruction implements Formula.Source {
  public static final SelectOp KIND = new SelectOp();

  private SelectOp() {
    super("select", Trait.SELECT);
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(Flags.FAST);
    Value condition = in.typedValue();
    Value whenTrue = in.nextTypedValue();
    return in.create(this, whenTrue.type(), condition, whenTrue, in.nextTypedValue())
        .setFlags(flags);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedOperands(op);
  }

  @Override
  public void check(Operation op) {
    Type condition = op.operand(0).type();
    Type type = op.operand(1).type();
    boolean fits =
        Types.isBoolean(condition)
            || (Types.isBoolean(condition.scalar()) && VectorType.sameShape(condition, type));
    requireOperand(op, fits, "a condition of type i1, or one i1 for each element", condition);
    requireSameType(op, op.operand(1), op.operand(2));
    requireOperand(op, type != KeywordType.TOKEN, "ordinary values", type);
    checkFastMath(op, type);
  }

  @Override
  public Formula formula(Operation op) {
    return Formula.Select.of(op);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    Lanes.select(op, code);
  }
}
