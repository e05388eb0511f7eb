package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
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
import org.jspecify.annotations.Nullable;

/** A kind of operation that has no declaration, and may have any effect. */
public final class UnregisteredOp extends OpKind implements Executable {
  /**
   * Holds the properties that were written in {@code <...>}, so that they print back.
   *
   * @param spelling null unless the operation was read in custom syntax
   */
  public record OpaqueProperties(Attribute properties, @Nullable OpSpelling spelling)
      implements Properties {
    /** Returns false if they only carry a spelling that the generic form does not need. */
    public boolean areWritten() {
      return spelling == null
          || !(properties instanceof DictionaryAttribute all && all.entries().isEmpty());
    }
  }

  /** Creates a kind whose name has one character for each byte. */
  public UnregisteredOp(String name) {
    super(name, Trait.UNREGISTERED);
  }

  @Override
  public void verify(Operation op, Budget budget) {
    // No rules are known for it.
  }

  @Override
  public void translate(Operation op, Assembler code) {
    // Unless it has regions or ends its block, it runs like a call of an external function.
    if (!op.regions().isEmpty() || mayBeTerminator(op)) {
      throw Assembler.unsupported(op);
    }
    RuntimeValue external = code.linker().externalFunction(name());
    code.call(op, frame -> external, op.operands(), CallDescriptor.NO_UNWINDING);
  }

  /** Returns true if an unregistered operation stands where its block needs a terminator. */
  public static boolean mayBeTerminator(Operation op) {
    return op.nextNode() == null && !op.parentOp().hasTrait(Trait.NO_TERMINATOR);
  }
}
