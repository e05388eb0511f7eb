package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import org.jspecify.annotations.Nullable;

/**
 * Queries on loads and stores of any dialect, answered by their {@link MemoryAccessOpInterface}. A
 * parameter named {@code access} must be a load or a store.
 */
public final class Accesses {
  private Accesses() {}

  /** Returns which operand is the pointer or memref, or -1 if the op is no load or store. */
  public static int addressIndex(Operation op) {
    return op.kind() instanceof MemoryAccessOpInterface kind ? kind.addressIndex() : -1;
  }

  public static boolean isLoadOrStore(Operation op) {
    return addressIndex(op) >= 0;
  }

  public static boolean isLoad(Operation op) {
    return op.numResults() == 1 && isLoadOrStore(op);
  }

  public static boolean isStore(Operation op) {
    return op.numResults() == 0 && isLoadOrStore(op);
  }

  /** Returns true for a load or store that is neither volatile nor atomic. */
  public static boolean isPlain(Operation op) {
    return isLoadOrStore(op) && !op.hasFlag(Flags.VOLATILE) && !kindOf(op).isAtomic(op);
  }

  /** Returns true if the use is the address of a plain load or store, not the stored value. */
  public static boolean isPlainAddress(OpOperand use) {
    return addressIndex(use.owner()) == use.operandNumber() && isPlain(use.owner());
  }

  /** Returns true if the access may order the accesses of other threads. */
  public static boolean isOrdered(Operation access) {
    return kindOf(access).isOrdered(access);
  }

  public static Value address(Operation access) {
    return access.operand(addressIndex(access));
  }

  /** Returns the subscripts of an access to a memref, or null for any other operation. */
  public static @Nullable AffineValueMap subscripts(Operation op) {
    return isLoadOrStore(op) ? kindOf(op).subscripts(op) : null;
  }

  /** Returns the value that is loaded or stored. */
  public static Value value(Operation access) {
    return access.numResults() == 0 ? access.operand(0) : access.result();
  }

  /** Returns the type that is loaded or stored, which gives the size of the access. */
  public static Type type(Operation access) {
    return value(access).type();
  }

  public static long alignment(Operation access) {
    return kindOf(access).alignment(access);
  }

  private static MemoryAccessOpInterface kindOf(Operation access) {
    return (MemoryAccessOpInterface) access.kind();
  }
}
