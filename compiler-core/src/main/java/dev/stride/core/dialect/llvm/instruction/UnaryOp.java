package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.ValueSemantics;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import java.util.List;

/** The instructions {@code fneg} and {@code freeze}, whose result has their operand's type. */
public final class UnaryOp extends PureInstruction {
  public static final UnaryOp FNEG = new UnaryOp("fneg");
  public static final UnaryOp FREEZE = new UnaryOp("freeze");

  static final List<UnaryOp> ALL = List.of(FNEG, FREEZE);

  private UnaryOp(String mnemonic) {
    super(mnemonic);
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(this == FNEG ? Flags.FAST : 0);
    Value operand = in.typedValue();
    return in.create(this, operand.type(), operand).setFlags(flags);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedOperands(op);
  }

  @Override
  public void check(Operation op) {
    Type type = op.operand(0).type();
    requireOperand(op, this == FREEZE || Types.isFloatLike(type), "a floating-point operand", type);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    if (this == FREEZE) {
      ValueSemantics.freeze(op, code);
    } else {
      FloatFunctions.of(mnemonic()).translate(op, code);
    }
  }
}
