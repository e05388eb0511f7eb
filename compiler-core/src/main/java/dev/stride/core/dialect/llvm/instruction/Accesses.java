package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;

/** What loads and stores have in common. */
public final class Accesses {
  private Accesses() {}

  public static boolean isLoadOrStore(Operation op) {
    return op.kind() == LoadOp.KIND || op.kind() == StoreOp.KIND;
  }

  /** A load or a store that is neither volatile nor atomic. */
  public static boolean isPlain(Operation op) {
    return isLoadOrStore(op)
        && !op.hasFlag(Flags.VOLATILE)
        && !((AccessProperties) op.properties()).isAtomic();
  }

  /** Whether it may order the accesses of other threads. */
  public static boolean isOrdered(Operation access) {
    return ((AccessProperties) access.properties()).ordering().compareTo(AtomicOrdering.UNORDERED)
        > 0;
  }

  public static Value address(Operation access) {
    return access.operand(access.kind() == StoreOp.KIND ? StoreOp.ADDRESS : 0);
  }

  /** What is loaded or stored. */
  public static Value value(Operation access) {
    return access.kind() == StoreOp.KIND ? StoreOp.storedValue(access) : access.result();
  }

  public static Type type(Operation access) {
    return value(access).type();
  }

  /** 0 if it is not known. */
  public static long alignment(Operation access) {
    return ((AccessProperties) access.properties()).alignment();
  }
}
