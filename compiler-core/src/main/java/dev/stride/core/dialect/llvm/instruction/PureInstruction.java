package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;

/** The base of the instructions that have no effects. */
abstract class PureInstruction extends Instruction {
  PureInstruction(String mnemonic, Trait... traits) {
    super(mnemonic, traits);
  }

  @Override
  public final int effects(Operation op) {
    return Effect.NONE;
  }

  @Override
  public boolean isSpeculatable(Operation op) {
    return !hasTrait(Trait.TERMINATOR) && !hasTrait(Trait.PHI);
  }
}
