package dev.stride.core.transform.postupdate;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import org.jspecify.annotations.Nullable;

/** Follows addresses through {@code pto.castptr}. They count bytes, since elements may differ. */
final class PointerCasts {
  /** Longer chains of casts are not followed, which bounds the work for each access. */
  static final int MAX_DEPTH = 8;

  /**
   * An address as a number of bytes from a root.
   *
   * @param root null for the start of the memory space
   */
  record ByteAddress(@Nullable Value root, Polynomial bytes) {}

  private PointerCasts() {}

  /**
   * Returns the pointer or the number that a pointer is cast from, or null if it is no cast that
   * can be followed. A number of less than 64 bits would wrap sooner than the address.
   */
  static @Nullable Value sourceOf(Value pointer) {
    Operation cast = Values.definedBy(pointer, PtoDialect.CASTPTR);
    return (cast != null && unitOf(pointer) > 0 && unitOf(cast.operand(0)) > 0)
        ? cast.operand(0)
        : null;
  }

  /** Returns by how many bytes an address moves if the value grows by one, or 0 if unknown. */
  static long unitOf(Value value) {
    if (value.type() instanceof PtoType.Address address) {
      int width = PtoType.widthOf(address.element());
      return width % Byte.SIZE == 0 ? width / Byte.SIZE : 0;
    }
    return (value.type() == IndexType.INDEX || value.type().equals(IntegerType.I64)) ? 1 : 0;
  }

  /** Returns the address of a pointer whose elements have a known size. */
  static ByteAddress addressOf(Value pointer, OffsetAffinator affinator) {
    Polynomial bytes = Polynomial.ZERO;
    Value current = pointer;
    for (int depth = 0; ; depth++) {
      bytes = bytes.plus(affinator.of(current).times(unitOf(current)));
      if (!(current.type() instanceof PtoType.Address)) {
        return new ByteAddress(null, bytes);
      }
      Value root = affinator.baseOf(current);
      Value source = depth < MAX_DEPTH ? sourceOf(root) : null;
      if (source == null) {
        return new ByteAddress(root, bytes);
      }
      current = source;
    }
  }
}
