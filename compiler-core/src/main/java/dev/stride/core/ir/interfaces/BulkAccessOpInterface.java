package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes an operation that reads or writes several elements of memrefs at once. Together with
 * the operations in its regions, the accesses that it lists are all that it does to memory.
 */
@FunctionalInterface
public interface BulkAccessOpInterface {
  /** Elements of a memref that an operation may read, or may write. */
  record BulkAccess(Value memref, boolean writes, Extent extent) {}

  /** Which elements an access may touch. A mask can make them fewer. */
  sealed interface Extent {}

  /** Any element of the memref. */
  record Whole() implements Extent {}

  /** Any byte of the buffer that the memref is a view of, as for a gather. */
  record Unbounded() implements Extent {}

  /**
   * In each dimension, {@code sizes} consecutive subscripts from {@code start}.
   *
   * @param clipped for each dimension, whether subscripts past its size are left out or undefined.
   *     Elsewhere the access may run on into the next row
   */
  record Box(AffineValueMap start, List<Long> sizes, List<Boolean> clipped) implements Extent {
    public Box(List<Value> start, List<Long> sizes, List<Boolean> clipped) {
      this(AffineValueMap.identity(start), sizes, clipped);
    }
  }

  /** Returns the accesses, or null if they are not known. */
  @Nullable List<BulkAccess> bulkAccesses(Operation op);

  static @Nullable List<BulkAccess> of(Operation op) {
    return op.kind() instanceof BulkAccessOpInterface kind ? kind.bulkAccesses(op) : null;
  }
}
