package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation that may read or write memory, with its enclosing loops from the outermost. One that
 * lists its accesses, as a copy does, has an entry for each.
 *
 * @param array null unless it is a load or store through a pointer
 * @param subscripts null unless it is a load or store of one element of a memref
 * @param elements null unless it is known which elements of a memref it accesses
 * @param isRegular whether nothing but those loops repeats it
 */
public record LoopAccess(
    Operation op,
    boolean writes,
    List<NestedLoop> loops,
    @Nullable ArrayAccess array,
    @Nullable AffineValueMap subscripts,
    @Nullable MemRefAccess elements,
    boolean isRegular) {
  boolean isPlain() {
    return Accesses.isLoadOrStore(op) ? Accesses.isPlain(op) : elements != null;
  }

  /** Returns true if it has an {@link #address}. */
  public boolean hasAddress() {
    return array != null || elements != null;
  }

  /** Returns the pointer or memref that it accesses. */
  public Value address() {
    return elements == null ? Accesses.address(op) : elements.view().memref();
  }

  /** Returns the pointer, or the buffer that the memref is a view of. */
  Value root() {
    return elements == null ? address() : elements.view().root();
  }

  /** Returns {@code flow}, {@code anti}, {@code output} or {@code input}, by textual order. */
  public String kindWith(LoopAccess later) {
    if (writes) {
      return later.writes ? "output" : "flow";
    }
    return later.writes ? "anti" : "input";
  }
}
