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
 * An operation that may touch memory.
 *
 * @param loops those around it, from the outermost
 * @param array if it loads or stores through a pointer
 * @param subscripts if it loads or stores one element of a memref
 * @param isRegular whether it repeats only with those loops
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

  /** By their places in the text: {@code flow}, {@code anti}, {@code output} or {@code input}. */
  public String kindWith(LoopAccess later) {
    if (writes) {
      return later.writes ? "output" : "flow";
    }
    return later.writes ? "anti" : "input";
  }
}
