package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Flags;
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
    return AccessProperties.of(op).alignment();
  }

  @Override
  public final boolean isAtomic(Operation op) {
    return AccessProperties.of(op).isAtomic();
  }

  @Override
  public final boolean isOrdered(Operation op) {
    return AccessProperties.of(op).ordering().compareTo(AtomicOrdering.UNORDERED) > 0;
  }

  /** Returns {@code plain}, or both read and write if the access is volatile or ordered. */
  final int effects(Operation op, int plain) {
    return op.hasFlag(Flags.VOLATILE) || isOrdered(op) ? Effect.READ | Effect.WRITE : plain;
  }

  /** Checks the address, the accessed type, and that the ordering is not {@code forbidden}. */
  final void checkAccess(Operation op, Type type, AtomicOrdering forbidden) {
    AccessProperties access = AccessProperties.of(op);
    requirePointer(op, op.operand(addressIndex));
    access.checkType(op, type);
    if (access.isAtomic()) {
      access.ordering().requireNoneOf(op, forbidden, AtomicOrdering.ACQ_REL);
    }
  }
}
