package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.MemoryAccessOpInterface;

/** The base of {@code load} and {@code store}, whose properties are an {@link AccessProperties}. */
abstract class AccessInstruction extends Instruction implements MemoryAccessOpInterface {
  private final int addressIndex;

  AccessInstruction(String mnemonic, int addressIndex) {
    super(mnemonic);
    this.addressIndex = addressIndex;
  }

  @Override
  public final int addressIndex() {
    return addressIndex;
  }

  @Override
  public final long alignment(Operation op) {
    return ((AccessProperties) op.properties()).alignment();
  }

  @Override
  public final boolean isAtomic(Operation op) {
    return ((AccessProperties) op.properties()).isAtomic();
  }

  @Override
  public final boolean isOrdered(Operation op) {
    return ((AccessProperties) op.properties()).ordering().compareTo(AtomicOrdering.UNORDERED) > 0;
  }
}
