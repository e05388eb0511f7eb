package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Executable;
import dev.stride.core.support.Budget;
import java.util.List;

/** An LLVM opcode, with its syntax, verifier and semantics. Each instance is an operation kind. */
public abstract class Instruction extends OpKind implements Executable {
  private final String mnemonic;

  Instruction(String mnemonic, Trait... traits) {
    super("llvm." + mnemonic, traits);
    this.mnemonic = mnemonic;
  }

  public final String mnemonic() {
    return mnemonic;
  }

  /** Returns the words that the instruction can start with. */
  public List<String> keywords() {
    return List.of(mnemonic);
  }

  /** Reads the instruction after its first word, up to any metadata attachments. */
  public abstract Operation read(InstructionReader in);

  /** Prints the instruction from its first word up to any metadata attachments. */
  public abstract void print(Operation op, InstructionPrinter out);

  /** Verifies the rules that are specific to this opcode. */
  public abstract void check(Operation op);

  @Override
  public final void verify(Operation op, Budget budget) {
    check(op);
    if (!op.discardableAttrs().isEmpty()) {
      AttachmentVerifier.verify(op);
    }
  }

  static void requireSameType(Operation op, Value first, Value second) {
    if (!Type.same(first.type(), second.type())) {
      String format = "%s needs one type for both operands, not %s and %s";
      throw VerifierException.ofType(op, format, op, first.type(), second.type());
    }
  }

  static void requireOperand(Operation op, boolean holds, String expected, Type actual) {
    if (!holds) {
      throw VerifierException.ofType(op, "%s needs %s, not %s", op, expected, actual);
    }
  }

  static void requirePointer(Operation op, Value address) {
    requireOperand(op, address.type() instanceof PointerType, "a pointer", address.type());
  }

  /** Rejects fast-math flags on a phi, select or call whose type is not floating-point. */
  static void checkFastMath(Operation op, Type type) {
    if (op.hasFlag(Flags.FAST) && !Types.supportsFastMath(type)) {
      throw VerifierException.ofType(
          op, "fast-math flags need a floating-point type, not %s", type);
    }
  }

  /** Returns the header of the function that contains the instruction. */
  static FunctionHeader enclosingFunction(Operation op) {
    return FunctionHeader.of(op.parentOp());
  }
}
