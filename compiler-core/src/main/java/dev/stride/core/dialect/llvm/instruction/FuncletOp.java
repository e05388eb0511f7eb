package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import java.util.ArrayList;
import java.util.List;

/**
 * The exception handling instructions for Windows and WebAssembly. Operand 0 is always the token of
 * the parent pad or of the pad being left. An unwind destination is the first successor.
 */
public final class FuncletOp extends Instruction {
  public static final FuncletOp CATCH_SWITCH =
      new FuncletOp("catchswitch", Trait.TERMINATOR, Trait.EXCEPTION_PAD);
  public static final FuncletOp CATCH_PAD = new FuncletOp("catchpad", Trait.EXCEPTION_PAD);
  public static final FuncletOp CLEANUP_PAD = new FuncletOp("cleanuppad", Trait.EXCEPTION_PAD);
  public static final FuncletOp CATCH_RETURN = new FuncletOp("catchret", Trait.TERMINATOR);
  public static final FuncletOp CLEANUP_RETURN = new FuncletOp("cleanupret", Trait.TERMINATOR);

  static final List<FuncletOp> ALL =
      List.of(CATCH_SWITCH, CATCH_PAD, CLEANUP_PAD, CATCH_RETURN, CLEANUP_RETURN);

  /** Where a {@code catchswitch} or {@code cleanupret} unwinds to. */
  public enum Unwinding implements Properties {
    TO_CALLER,
    TO_BLOCK
  }

  private FuncletOp(String mnemonic, Trait... traits) {
    super(mnemonic, traits);
  }

  @Override
  public Operation read(InstructionReader in) {
    in.expect(hasTrait(Trait.EXCEPTION_PAD) ? "within" : "from");
    Value token = in.value(KeywordType.TOKEN);
    if (this == CATCH_RETURN) {
      in.expect("to");
      return in.create(this, token).setSuccessors(in.label());
    } else if (this == CLEANUP_RETURN) {
      return readUnwinding(in, in.create(this, token), new ArrayList<>());
    }
    in.expect('[');
    Operation op = in.create(this, KeywordType.TOKEN, token);
    if (this == CATCH_SWITCH) {
      return readUnwinding(in, op, new ArrayList<>(in.listUntil(']', in::label)));
    }
    List<Value> operands = new ArrayList<>(List.of(token));
    operands.addAll(in.listUntil(']', () -> in.argument(in.type())));
    return op.setOperands(operands);
  }

  private static Operation readUnwinding(InstructionReader in, Operation op, List<Block> handlers) {
    in.expect("unwind");
    if (in.accept("to")) {
      in.expect("caller");
      return op.setSuccessors(handlers).setProperties(Unwinding.TO_CALLER);
    }
    handlers.add(0, in.label());
    return op.setSuccessors(handlers).setProperties(Unwinding.TO_BLOCK);
  }

  private static int firstHandler(Operation op) {
    return op.properties() == Unwinding.TO_BLOCK ? 1 : 0;
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).text(hasTrait(Trait.EXCEPTION_PAD) ? "within " : "from ").value(op.operand(0));
    if (this == CATCH_RETURN) {
      out.text(" to ").label(op.successor(0));
    } else if (this == CATCH_SWITCH) {
      out.text(' ').labels(op, firstHandler(op), op.numSuccessors());
    } else if (this != CLEANUP_RETURN) {
      out.text(" [").typedOperands(op, 1, op.numOperands()).text(']');
    }
    if (op.properties() == Unwinding.TO_CALLER) {
      out.text(" unwind to caller");
    } else if (op.properties() == Unwinding.TO_BLOCK) {
      out.text(" unwind ").label(op.successor(0));
    }
  }

  @Override
  public void check(Operation op) {
    if (hasTrait(Trait.EXCEPTION_PAD)) {
      LandingPadOp.checkPad(op);
    }
    checkToken(op);
    if (this == CATCH_SWITCH) {
      checkHandlers(op);
    }
    if (op.properties() == Unwinding.TO_BLOCK) {
      Block target = op.successor(0);
      OpKind pad = target.firstNonPhiOrDbg().kind();
      if (pad != CATCH_SWITCH && pad != CLEANUP_PAD) {
        throw VerifierException.of(op, "%s must start with 'catchswitch' or 'cleanuppad'", target);
      }
    }
  }

  private void checkToken(Operation op) {
    Operation pad = op.operand(0).definingOp();
    OpKind actual = pad == null ? null : pad.kind();
    OpKind parent =
        this == CATCH_PAD ? CATCH_SWITCH : this == CATCH_RETURN ? CATCH_PAD : CLEANUP_PAD;
    boolean fits =
        (this == CATCH_SWITCH || this == CLEANUP_PAD)
            ? (Constants.isZero(op.operand(0)) || actual == CATCH_PAD || actual == CLEANUP_PAD)
            : actual == parent;
    if (!fits) {
      throw VerifierException.of(op, "%s is not the kind of pad that %s needs", op.operand(0), op);
    }
  }

  private static void checkHandlers(Operation op) {
    if (firstHandler(op) == op.numSuccessors()) {
      throw VerifierException.of(op, "%s needs at least one handler", op);
    }
    for (int index = firstHandler(op); index < op.numSuccessors(); index++) {
      if (op.successor(index).firstNonPhiOrDbg().kind() != CATCH_PAD) {
        throw VerifierException.of(
            op, "the handler %s must start with 'catchpad'", op.successor(index));
      }
    }
  }

  @Override
  public void translate(Operation op, Assembler code) {
    throw Assembler.unsupported(op);
  }
}
