package dev.stride.core.analysis.access;

import dev.stride.core.dialect.llvm.instruction.AtomicCmpXchgOp;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;

/**
 * Finds the pointer or memref of a load, a store or an atomic update, all of which can be split and
 * raised.
 */
public final class AccessedAddress {
  private AccessedAddress() {}

  /** Returns which operand is the address, or -1 for any other operation. */
  public static int indexIn(Operation op) {
    if (isLlvmUpdate(op)) {
      return 0;
    }
    return op.kind() == AccessOps.ATOMIC_RMW ? 1 : Accesses.addressIndex(op);
  }

  public static boolean isLlvmUpdate(Operation op) {
    return op.kind() == AtomicRMWOp.KIND || op.kind() == AtomicCmpXchgOp.KIND;
  }

  public static boolean existsIn(Operation op) {
    return indexIn(op) >= 0;
  }

  public static Value of(Operation access) {
    return access.operand(indexIn(access));
  }

  /** Returns the type of what is in memory. */
  public static Type typeOf(Operation access) {
    return isLlvmUpdate(access) ? access.operand(1).type() : Accesses.type(access);
  }
}
