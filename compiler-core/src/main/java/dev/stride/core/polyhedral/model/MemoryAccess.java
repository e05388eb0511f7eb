package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A read or a write of array elements by a statement. Scalars are in {@link ScopStmt#scalars}.
 *
 * @param offset the distance in bytes from the array's base to the first element
 * @param length the number of bytes
 * @param isConditional whether a branch inside the statement may skip the access
 * @param type a number that is equal for loads and stores of one type, or {@link #UNTYPED}
 * @param reduction the operator, if this is the load or the store of an update that may be
 *     reordered
 */
public record MemoryAccess(
    int id,
    Origin origin,
    ScopArrayInfo array,
    List<Subscript> subscripts,
    Polynomial offset,
    Polynomial length,
    boolean writes,
    boolean isConditional,
    int type,
    @Nullable RecurKind reduction) {
  /** The type of an access that only copies or fills bytes, such as that of a memset. */
  public static final int UNTYPED = -1;

  /** Returns this access with a change of counters applied to its address. */
  public MemoryAccess map(UnaryOperator<Polynomial> change) {
    return new MemoryAccess(
        id,
        origin,
        array,
        Lists.map(subscripts, each -> each.map(change)),
        change.apply(offset),
        length,
        writes,
        isConditional,
        type,
        reduction);
  }

  public MemoryAccess asReduction(RecurKind kind) {
    return new MemoryAccess(
        id, origin, array, subscripts, offset, length, writes, isConditional, type, kind);
  }

  /** Returns true if both access the same bytes in each instance. */
  public boolean hasAddressOf(MemoryAccess other) {
    return array.equals(other.array) && offset.equals(other.offset) && length.equals(other.length);
  }
}
