package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.Budget;

/** The kind of an operation that we know only in its generic form. It may do anything. */
public final class UndeclaredOp extends OpKind {
  /** What stood in its angle brackets. */
  public record Kept(Attribute properties) implements Properties {}

  /** The name has one character for each byte. */
  public UndeclaredOp(String name) {
    super(name, Trait.UNDECLARED);
  }

  @Override
  public void verify(Operation op, Budget budget) {
    // It has no rules that we could know.
  }
}
