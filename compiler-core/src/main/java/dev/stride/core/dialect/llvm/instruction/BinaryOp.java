package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.IntegerArithmetic;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.Assembler;
import dev.stride.core.math.IntegerOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The binary operators, such as {@code add nsw i32 %a, %b}, like {@code llvm::BinaryOperator}. */
public final class BinaryOp extends PureInstruction implements Formula.Source {
  private static final int WRAP = Flags.NUW | Flags.NSW;

  public static final BinaryOp ADD = new BinaryOp("add", IntegerOperator.ADD, WRAP);
  public static final BinaryOp SUB = new BinaryOp("sub", IntegerOperator.SUB, WRAP);
  public static final BinaryOp MUL = new BinaryOp("mul", IntegerOperator.MUL, WRAP);
  public static final BinaryOp SHL = new BinaryOp("shl", IntegerOperator.SHL, WRAP);
  public static final BinaryOp UDIV = new BinaryOp("udiv", IntegerOperator.UDIV, Flags.EXACT);
  public static final BinaryOp SDIV = new BinaryOp("sdiv", IntegerOperator.SDIV, Flags.EXACT);
  public static final BinaryOp LSHR = new BinaryOp("lshr", IntegerOperator.LSHR, Flags.EXACT);
  public static final BinaryOp ASHR = new BinaryOp("ashr", IntegerOperator.ASHR, Flags.EXACT);
  public static final BinaryOp UREM = new BinaryOp("urem", IntegerOperator.UREM, 0);
  public static final BinaryOp SREM = new BinaryOp("srem", IntegerOperator.SREM, 0);
  public static final BinaryOp AND = new BinaryOp("and", IntegerOperator.AND, 0);
  public static final BinaryOp OR = new BinaryOp("or", IntegerOperator.OR, Flags.DISJOINT);
  public static final BinaryOp XOR = new BinaryOp("xor", IntegerOperator.XOR, 0);
  public static final BinaryOp FADD = new BinaryOp("fadd", null, Flags.FAST);
  public static final BinaryOp FSUB = new BinaryOp("fsub", null, Flags.FAST);
  public static final BinaryOp FMUL = new BinaryOp("fmul", null, Flags.FAST);
  public static final BinaryOp FDIV = new BinaryOp("fdiv", null, Flags.FAST);
  public static final BinaryOp FREM = new BinaryOp("frem", null, Flags.FAST);

  public static final List<BinaryOp> ALL =
      List.of(
          ADD, SUB, MUL, SHL, UDIV, SDIV, LSHR, ASHR, UREM, SREM, AND, OR, XOR, FADD, FSUB, FMUL,
          FDIV, FREM);

  private final @Nullable IntegerOperator operator;
  private final int allowedFlags;

  private BinaryOp(String mnemonic, @Nullable IntegerOperator operator, int allowedFlags) {
    super(mnemonic);
    this.operator = operator;
    this.allowedFlags = allowedFlags;
  }

  /** Returns the integer operator, or null for a floating-point instruction. */
  public @Nullable IntegerOperator operator() {
    return operator;
  }

  public boolean isCommutative() {
    return operator == null ? this == FADD || this == FMUL : operator.isCommutative();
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

  @Override
  public @Nullable Formula formula(Operation op) {
    return operator == null
        ? null
        : new Formula.Binary(operator, op.operand(0), op.operand(1), op.flags());
  }

  @Override
  public void translate(Operation op, Assembler code) {
    (operator == null ? FloatFunctions.of(mnemonic()) : IntegerArithmetic.of(operator))
        .translate(op, code);
  }
}
