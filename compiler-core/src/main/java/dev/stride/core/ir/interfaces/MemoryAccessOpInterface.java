package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineValueMap;
import org.jspecify.annotations.Nullable;

/**
 * Describes a load or a store of one value, through a pointer or of one element of a memref. A load
 * has that value as its result; a store has it as its first operand, and has no result. Generic
 * code asks through {@link Accesses}.
 */
public interface MemoryAccessOpInterface {
  /** Returns which operand is the pointer or memref, or -1 if this kind is no load or store. */
  int addressIndex();

  /** Returns a map with one result for each dimension of the memref, or null for a pointer. */
  default @Nullable AffineValueMap subscripts(Operation op) {
    return null;
  }

  /** Returns the alignment in bytes, or 0 if it is not known. */
  long alignment(Operation op);

  default boolean isAtomic(Operation op) {
    return false;
  }

  /** Returns true if the access is atomic and stronger than LLVM's {@code unordered}. */
  default boolean isOrdered(Operation op) {
    return false;
  }
}
