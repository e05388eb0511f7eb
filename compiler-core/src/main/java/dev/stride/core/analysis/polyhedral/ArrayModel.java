package dev.stride.core.analysis.polyhedral;

import dev.stride.core.analysis.scop.Touch;
import dev.stride.core.ir.Value;
import java.util.List;

/** The accesses to one base. The grid has a footprint for each touch, in the same order. */
public record ArrayModel(Value base, List<Touch> touches, Grid grid) {
  public boolean isWritten() {
    return touches.stream().anyMatch(Touch::writes);
  }
}
