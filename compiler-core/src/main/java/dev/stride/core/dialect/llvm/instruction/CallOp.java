package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.Assembler;
import dev.stride.core.polyhedral.model.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instructions {@code call}, {@code invoke} and {@code callbr}, like {@code llvm::CallBase}.
 * Their properties are a {@link CallSite}. The first successor, if any, is the normal destination.
 */
public final class CallOp extends Instruction
    implements Formula.Source, CallOpInterface, AllocationOpInterface {
  public static final CallOp CALL = new CallOp("call");
  public static final CallOp INVOKE =
      new CallOp("invoke", Trait.TERMINATOR, Trait.RESULT_ON_FIRST_EDGE);
  public static final CallOp CALLBR = new CallOp("callbr", Trait.TERMINATOR);
  static final List<CallOp> ALL = List.of(CALL, INVOKE, CALLBR);

  private CallOp(String mnemonic, Trait... traits) {
    super(mnemonic, traits);
  }

  @Override
  public List<String> keywords() {
    return this == CALL ? List.of("call", "tail", "musttail", "notail") : super.keywords();
  }

  @Override
  public Operation read(InstructionReader in) {
    Operation op = CallSyntax.read(this, in);
    if (this == CALL) {
      return op;
    }
    in.expect("to");
    Block normal = in.label();
    if (this == INVOKE) {
      in.expect("unwind");
      return op.setSuccessors(normal, in.label());
    }
    in.expect('[');
    List<Block> successors = new ArrayList<>(List.of(normal));
    successors.addAll(in.listUntil(']', in::label));
    return op.setSuccessors(successors);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    CallSyntax.print(op, out);
    if (this == CALL) {
      return;
    }
    out.text(InstructionPrinter.CONTINUATION).text("to ").label(op.successor(0));
    if (this == INVOKE) {
      out.text(" unwind ").label(op.successor(1));
    } else {
      out.text(' ').labels(op, 1, op.numSuccessors());
    }
  }

  @Override
  public void check(Operation op) {
    CallVerifier.verify(op);
    if (this == INVOKE && !op.successor(1).firstNonPhiOrDbg().hasTrait(Trait.EXCEPTION_PAD)) {
      throw VerifierException.of(
          op, "%s must start with a landing pad to be unwound to", op.successor(1));
    }
  }

  @Override
  public int effects(Operation op) {
    return Calls.effects(op);
  }

  @Override
  public boolean isSpeculatable(Operation op) {
    return this == CALL && Calls.isSpeculatable(op);
  }

  @Override
  public boolean wouldBeTriviallyDead(Operation op) {
    return this == CALL && (super.wouldBeTriviallyDead(op) || Calls.isRemovable(op));
  }

  @Override
  public @Nullable Formula formula(Operation op) {
    Intrinsic intrinsic = Calls.intrinsic(op);
    if (intrinsic != null) {
      return Formula.ofIntrinsic(intrinsic.name(), call(op).arguments());
    }
    Value returned = Calls.returnedArgument(op);
    return returned == null ? null : new Formula.Resize(returned, false);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    CallSemantics.call(op, code);
  }

  @Override
  public Call call(Operation op) {
    return new Call(Calls.callee(op), null, op.operands(1, 1 + CallSite.of(op).argumentCount()));
  }

  @Override
  public int effectsThrough(Operation call, int argument) {
    return Calls.effectsThrough(call, argument);
  }

  @Override
  public boolean mayCapture(OpOperand operand) {
    int index = operand.operandNumber() - 1;
    return index < 0
        || index >= CallSite.of(operand.owner()).argumentCount()
        || Calls.mayCapture(operand.owner(), index);
  }

  @Override
  public Storage storage(Operation op) {
    return (op.isAttached() && Calls.resultHas(op, AttributeKind.NOALIAS))
        ? Storage.HEAP
        : Storage.NONE;
  }
}
