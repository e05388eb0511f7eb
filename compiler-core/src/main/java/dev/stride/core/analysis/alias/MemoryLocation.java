package dev.stride.core.analysis.alias;

import dev.stride.core.ir.Value;
import java.util.List;

/**
 * Some bytes of memory.
 *
 * @param size {@link #ANYWHERE} for any bytes of the objects, before the address or after it
 */
public record MemoryLocation(DecomposedGEP address, List<Value> origins, long size) {
  public static final long ANYWHERE = -1;
}
