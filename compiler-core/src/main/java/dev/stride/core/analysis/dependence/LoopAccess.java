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
 * An operation that may read or write memory, with its enclosing loops from the outermost.
 *
 * @param array null unless it is a load or store through a pointer
 * @param subscripts null unless it is a load or store of one element of a memref
 * @param isRegular whether nothing but those loops repeats it
 */
public record LoopAccess(
    Operation op,
    boolean writes,
    List<NestedLoop> loops,
    @Nullable ArrayAccess array,
    @Nullable AffineValueMap subscripts,
    boolean isRegular) {
  boolean isPlain() {
    return Accesses.isPlain(op);
  }

  /** Returns the pointer or memref of a load or store. */
  public Value address() {
    return Accesses.address(op);
  }

  /** Returns {@code flow}, {@code anti}, {@code output} or {@code input}, by textual order. */
  public String kindWith(LoopAccess later) {
    if (writes) {
      return later.writes ? "output" : "flow";
    }
    return later.writes ? "anti" : "input";
  }
}
