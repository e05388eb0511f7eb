package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.List;

/** Arithmetic on two operands of one type: {@code add nsw i32 %a, %b}. */
public final class BinaryOp extends PureInstruction {
  private static final int WRAP = Flags.NUW | Flags.NSW;

  public static final BinaryOp ADD = new BinaryOp("add", WRAP);
  public static final BinaryOp SUB = new BinaryOp("sub", WRAP);
  public static final BinaryOp MUL = new BinaryOp("mul", WRAP);
  public static final BinaryOp SHL = new BinaryOp("shl", WRAP);
  public static final BinaryOp UDIV = new BinaryOp("udiv", Flags.EXACT);
  public static final BinaryOp SDIV = new BinaryOp("sdiv", Flags.EXACT);
  public static final BinaryOp LSHR = new BinaryOp("lshr", Flags.EXACT);
  public static final BinaryOp ASHR = new BinaryOp("ashr", Flags.EXACT);
  public static final BinaryOp UREM = new BinaryOp("urem", 0);
  public static final BinaryOp SREM = new BinaryOp("srem", 0);
  public static final BinaryOp AND = new BinaryOp("and", 0);
  public static final BinaryOp OR = new BinaryOp("or", Flags.DISJOINT);
  public static final BinaryOp XOR = new BinaryOp("xor", 0);
  public static final BinaryOp FADD = new BinaryOp("fadd", Flags.FAST);
  public static final BinaryOp FSUB = new BinaryOp("fsub", Flags.FAST);
  public static final BinaryOp FMUL = new BinaryOp("fmul", Flags.FAST);
  public static final BinaryOp FDIV = new BinaryOp("fdiv", Flags.FAST);
  public static final BinaryOp FREM = new BinaryOp("frem", Flags.FAST);

  public static final List<BinaryOp> ALL =
      List.of(
          ADD, SUB, MUL, SHL, UDIV, SDIV, LSHR, ASHR, UREM, SREM, AND, OR, XOR, FADD, FSUB, FMUL,
          FDIV, FREM);

  private final int allowedFlags;

  private BinaryOp(String mnemonic, int allowedFlags) {
    super(mnemonic);
    this.allowedFlags = allowedFlags;
  }

  public int allowedFlags() {
    return allowedFlags;
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(allowedFlags);
    Value left = in.typedValue();
    in.expect(',');
    return in.create(this, left.type(), left, in.value(left.type())).setFlags(flags);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedValue(op.operand(0)).text(", ").value(op.operand(1));
  }

  @Override
  public boolean isSpeculatable(Operation op) {
    if (this != UDIV && this != SDIV && this != UREM && this != SREM) {
      return true;
    }
    return op.operand(1).constantValue() instanceof IntegerAttribute divisor
        && !divisor.is(0)
        && (this == UDIV || this == UREM || !divisor.is(-1));
  }

  @Override
  public void check(Operation op) {
    Type type = op.operand(0).type();
    if (allowedFlags == Flags.FAST) {
      requireOperand(op, Types.isFloatLike(type), "floating-point operands", type);
    } else {
      requireOperand(op, Types.isIntegerLike(type), "integer operands", type);
    }
    requireSameType(op, op.operand(0), op.operand(1));
  }
}
