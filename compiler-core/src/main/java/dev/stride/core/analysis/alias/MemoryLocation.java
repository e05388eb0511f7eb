package dev.stride.core.analysis.alias;

import dev.stride.core.ir.Value;
import java.util.List;

/** A range of bytes, like {@code llvm::MemoryLocation}, with the objects that it may lie in. */
public record MemoryLocation(DecomposedGEP address, List<Value> objects, long size) {
  /** The size that stands for any bytes of the objects, before or after the address. */
  public static final long ANYWHERE = -1;
}
