package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.ExceptionSemantics;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** The {@code landingpad} instruction. Its operands are the clauses; arrays are filters. */
public final class LandingPadOp extends Instruction {
  public static final LandingPadOp KIND = new LandingPadOp();

  /** Whether the pad has the {@code cleanup} flag, and so runs for every exception. */
  public record Cleanup(boolean present) implements Properties {}

  private LandingPadOp() {
    super("landingpad", Trait.EXCEPTION_PAD);
  }

  @Override
  public Operation read(InstructionReader in) {
    Type type = in.type();
    Cleanup cleanup = new Cleanup(in.accept("cleanup"));
    List<Value> clauses = new ArrayList<>();
    while (true) {
      boolean isFilter = in.accept("filter");
      if (!isFilter && !in.accept("catch")) {
        return in.create(this, type).setOperands(clauses).setProperties(cleanup);
      }
      int position = in.position();
      Constant clause = in.typedConstant();
      if (!(isFilter ? clause.type() instanceof ArrayType : clause.type() instanceof PointerType)) {
        String format = "'catch' takes a pointer and 'filter' an array, not %s";
        throw in.error(position, ErrorCode.TYPE_MISMATCH, format, clause.type());
      }
      clauses.add(clause);
    }
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).type(op.result().type());
    if (((Cleanup) op.properties()).present()) {
      out.text(InstructionPrinter.CONTINUATION).text("cleanup");
    }
    for (int index = 0; index < op.numOperands(); index++) {
      Value clause = op.operand(index);
      out.text(InstructionPrinter.CONTINUATION);
      out.text(clause.type() instanceof ArrayType ? "filter " : "catch ").typedValue(clause);
    }
  }

  @Override
  public void check(Operation op) {
    if (op.numOperands() == 0 && !((Cleanup) op.properties()).present()) {
      throw VerifierException.of(op, "a landing pad needs 'cleanup', 'catch' or 'filter'");
    }
    checkPad(op);
    for (BlockOperand edge = op.block().firstUse(); edge != null; edge = edge.nextUse()) {
      Operation source = edge.owner();
      if (source.kind() != CallOp.INVOKE || source.successor(0) == op.block()) {
        String format = "only an invoke's unwind edge may lead to the landing pad in %s";
        throw new VerifierException(source, ErrorCode.INVALID_TERMINATOR, format, op.block());
      }
    }
  }

  /** Verifies the rules that all exception pads share. */
  static void checkPad(Operation op) {
    requirePersonality(op);
    if (op.block().firstNonPhiOrDbg() != op) {
      throw VerifierException.of(op, "%s must come first in its block, after any phis", op);
    }
    if (op.block().index() == 0) {
      throw VerifierException.of(op, "%s cannot be in the entry block", op);
    }
  }

  static void requirePersonality(Operation op) {
    if (enclosingFunction(op).support().personality() == null) {
      throw VerifierException.of(op, "%s needs a function that has a 'personality'", op);
    }
  }

  @Override
  public void translate(Operation op, Assembler code) {
    ExceptionSemantics.landingPad(op, ((Cleanup) op.properties()).present(), code);
  }
}
