package dev.stride.core.polyhedral.model;

import dev.stride.core.ir.Value;
import java.util.List;

/** The accesses to one base. The grid has a footprint for each touch, in the same order. */
public record ScopArrayInfo(Value base, List<MemoryAccess> touches, ArrayShape grid) {
  public boolean isWritten() {
    return touches.stream().anyMatch(MemoryAccess::writes);
  }
}
