package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.SwitchOpInterface;
import dev.stride.core.machine.Assembler;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The instruction {@code switch i32 %value, label %default [ i32 1, label %one ]}. Operand 0 and
 * successor 0 are the condition and the default. Case i has operand i and successor i.
 */
public final class SwitchOp extends PureInstruction implements SwitchOpInterface {
  public static final SwitchOp KIND = new SwitchOp();

  private SwitchOp() {
    super("switch", Trait.TERMINATOR);
  }

  @Override
  public Operation read(InstructionReader in) {
    List<Value> operands = new ArrayList<>();
    List<Block> successors = new ArrayList<>();
    readCase(in, operands, successors);
    in.expect('[');
    while (!in.accept(']')) {
      readCase(in, operands, successors);
    }
    return in.create(this).setOperands(operands).setSuccessors(successors);
  }

  private static void readCase(InstructionReader in, List<Value> operands, List<Block> successors) {
    operands.add(in.typedValue());
    in.expect(',');
    successors.add(in.label());
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedValue(op.operand(0)).text(", ").label(op.successor(0)).text(" [");
    for (int index = 1; index < op.numOperands(); index++) {
      out.text("\n    ").typedValue(op.operand(index)).text(", ").label(op.successor(index));
    }
    out.text("\n  ]");
  }

  @Override
  public List<BigInteger> caseValues(Operation op) {
    return op.operands(1, op.numOperands()).stream()
        .map(label -> ((IntegerAttribute) requireNonNull(label.constantValue())).signedValue())
        .toList();
  }

  @Override
  public void check(Operation op) {
    Type type = op.operand(0).type();
    requireOperand(op, type instanceof IntegerType, "an integer", type);
    Set<Value> seen = new HashSet<>();
    for (int index = 1; index < op.numOperands(); index++) {
      Value label = op.operand(index);
      if (!(label.constantValue() instanceof IntegerAttribute) || !Type.same(label.type(), type)) {
        throw VerifierException.ofType(
            op, "case %s must be an integer constant of type %s", label, type);
      }
      if (!seen.add(label)) {
        throw VerifierException.of(op, "case %s is listed twice", label);
      }
    }
  }

  @Override
  public void translate(Operation op, Assembler code) {
    List<IntegerAttribute> values =
        op.operands(1, op.numOperands()).stream()
            .map(label -> (IntegerAttribute) ((Constant) label).value())
            .toList();
    ControlSemantics.dispatch(op.operand(0), values, ControlSemantics.edges(op, code), code);
  }
}
