package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.AccessSemantics;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.AtomicBinOp;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import dev.stride.core.support.WordTable;
import java.util.List;

/** The instruction {@code atomicrmw add ptr %address, i32 %value seq_cst}. */
public final class AtomicRMWOp extends Instruction {
  public static final AtomicRMWOp KIND = new AtomicRMWOp();

  /** The operation to apply, and how memory is accessed. */
  public record Update(AtomicBinOp binOp, AccessProperties access) implements Properties {}

  private static final WordTable<AtomicBinOp> BIN_OPS =
      WordTable.of(List.of(AtomicBinOp.values()), AtomicBinOp::spelling);

  private AtomicRMWOp() {
    super("atomicrmw");
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(Flags.VOLATILE);
    AtomicBinOp binOp = in.accept(BIN_OPS);
    if (binOp == null) {
      throw in.expected("an operation such as 'add' or 'xchg'");
    }
    Value address = in.typedValue();
    Value operand = in.nextTypedValue();
    AccessProperties access =
        AccessProperties.readOrdering(in).readUpdateAlignment(in, operand.type());
    return in.create(this, operand.type(), address, operand)
        .setFlags(flags)
        .setProperties(new Update(binOp, access));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    Update update = (Update) op.properties();
    out.head(op).text(update.binOp().spelling()).text(' ').typedOperands(op);
    update.access().printOrdering(out);
    out.alignment(update.access().alignment());
  }

  @Override
  public void check(Operation op) {
    Update update = (Update) op.properties();
    Type type = op.operand(1).type();
    requirePointer(op, op.operand(0));
    if (update.binOp() == AtomicBinOp.XCHG) {
      requireOperand(op, !(type instanceof VectorType), "a number or a pointer", type);
    } else if (update.binOp().compareTo(AtomicBinOp.FADD) >= 0) {
      requireOperand(op, Types.isFloatLike(type), "a floating-point operand", type);
    } else {
      requireOperand(op, type instanceof IntegerType, "an integer operand", type);
    }
    update.access().checkType(op, type);
    update.access().ordering().requireNoneOf(op, AtomicOrdering.UNORDERED);
  }

  @Override
  public int effects(Operation op) {
    return Effect.READ | Effect.WRITE;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    Update update = (Update) op.properties();
    AccessSemantics.atomicRMW(op, update.binOp(), update.access().alignment(), code);
  }
}
