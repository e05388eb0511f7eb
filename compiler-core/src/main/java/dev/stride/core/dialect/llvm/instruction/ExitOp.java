package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.ExceptionSemantics;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import java.util.List;

/** The terminators without successors: {@code ret}, {@code resume} and {@code unreachable}. */
public final class ExitOp extends Instruction {
  public static final ExitOp RETURN = new ExitOp("ret");
  public static final ExitOp RESUME = new ExitOp("resume");
  public static final ExitOp UNREACHABLE = new ExitOp("unreachable");
  static final List<ExitOp> ALL = List.of(RETURN, RESUME, UNREACHABLE);

  private ExitOp(String mnemonic) {
    super(mnemonic, Trait.TERMINATOR);
  }

  @Override
  public Operation read(InstructionReader in) {
    if (this == UNREACHABLE) {
      return in.create(this);
    }
    Type type = this == RETURN ? in.resultType() : in.type();
    return type == KeywordType.VOID ? in.create(this) : in.create(this, in.value(type));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    if (op.numOperands() > 0) {
      out.head(op).typedOperands(op);
    } else {
      out.text(this == RETURN ? "ret void" : mnemonic());
    }
  }

  @Override
  public void check(Operation op) {
    if (this == RESUME) {
      LandingPadOp.requirePersonality(op);
    } else if (this == RETURN) {
      Type declared = enclosingFunction(op).signature().type().result();
      Type given = op.numOperands() == 0 ? KeywordType.VOID : op.operand(0).type();
      if (!Type.same(declared, given)) {
        throw VerifierException.ofType(
            op, "the function returns %s, but this returns %s", declared, given);
      }
    }
  }

  @Override
  public void translate(Operation op, Assembler code) {
    if (this == RETURN) {
      CallSemantics.ret(op, code);
    } else if (this == RESUME) {
      ExceptionSemantics.resume(op, code);
    } else {
      ControlSemantics.unreachable(op, code);
    }
  }
}
