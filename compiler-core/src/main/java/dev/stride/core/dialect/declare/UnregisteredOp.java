package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Trait;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Budget;

/** The kind of an operation that we know only in its generic form. It may do anything. */
public final class UnregisteredOp extends OpKind implements Executable {
  /** What stood in its angle brackets. */
  public record Kept(Attribute properties) implements Properties {}

  /** The name has one character for each byte. */
  public UnregisteredOp(String name) {
    super(name, Trait.UNDECLARED);
  }

  @Override
  public void verify(Operation op, Budget budget) {
    // It has no rules that we could know.
  }

  @Override
  public void translate(Operation op, Assembler code) {
    // Without regions and successors it is like a call of a function outside the module.
    if (!op.regions().isEmpty() || op.next() == null) {
      throw Assembler.refusal(op);
    }
    RuntimeValue standIn = code.linker().outside(name());
    code.call(op, frame -> standIn, op.operands(), CallDescriptor.NO_UNWINDING);
  }
}
