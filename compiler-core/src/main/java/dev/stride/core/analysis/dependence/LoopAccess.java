package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.instruction.Accesses;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ElementAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation that may touch memory.
 *
 * @param loops those around it, from the outermost
 * @param array if it loads or stores through a pointer
 * @param element if it loads or stores one element of a memref
 * @param isRegular whether it repeats only with those loops
 */
public record LoopAccess(
    Operation op,
    boolean writes,
    List<NestedLoop> loops,
    @Nullable ArrayAccess array,
    @Nullable ElementAccess element,
    boolean isRegular) {
  boolean isPlain() {
    return element != null || (array != null && Accesses.isPlain(op));
  }

  /** The pointer or the memref of a plain one. */
  Value memory() {
    return element != null ? element.memref() : Accesses.address(op);
  }

  /** By their places in the text: {@code flow}, {@code anti}, {@code output} or {@code input}. */
  public String kindWith(LoopAccess later) {
    if (writes) {
      return later.writes ? "output" : "flow";
    }
    return later.writes ? "anti" : "input";
  }
}
