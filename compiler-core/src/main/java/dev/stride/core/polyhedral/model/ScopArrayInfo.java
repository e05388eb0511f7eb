package dev.stride.core.polyhedral.model;

import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import java.util.List;

/** The accesses to one base. The grid has a footprint for each touch, in the same order. */
public record ScopArrayInfo(Value base, List<MemoryOperand> touches, ArrayShape grid) {
  public boolean isWritten() {
    return touches.stream().anyMatch(MemoryOperand::writes);
  }
}
