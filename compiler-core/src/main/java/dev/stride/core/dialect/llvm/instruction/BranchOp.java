package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.machine.Assembler;
import org.jspecify.annotations.Nullable;

/** The instructions {@code br label %next} and {@code br i1 %c, label %then, label %else}. */
public final class BranchOp extends PureInstruction implements BranchOpInterface {
  public static final BranchOp KIND = new BranchOp();

  private BranchOp() {
    super("br", Trait.TERMINATOR);
  }

  @Override
  public Operation read(InstructionReader in) {
    if (in.accept("label")) {
      return in.create(this).setSuccessors(in.block());
    }
    Value condition = in.typedValue();
    in.expect(',');
    Block whenTrue = in.label();
    in.expect(',');
    return in.create(this, condition).setSuccessors(whenTrue, in.label());
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    if (op.numOperands() == 0) {
      out.text("br label ").block(op.successor(0));
    } else {
      out.text("br ").typedValue(op.operand(0));
      out.text(", label ").block(op.successor(0)).text(", label ").block(op.successor(1));
    }
  }

  @Override
  public void check(Operation op) {
    if (op.numOperands() > 0) {
      Type condition = op.operand(0).type();
      requireOperand(op, Types.isBoolean(condition), "a condition of type i1", condition);
    }
  }

  @Override
  public void translate(Operation op, Assembler code) {
    ControlSemantics.branch(op, code);
  }

  @Override
  public @Nullable Value condition(Operation op) {
    return op.numOperands() == 0 ? null : op.operand(0);
  }
}
