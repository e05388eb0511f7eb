package dev.stride.core.analysis.alias;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some bytes of memory.
 *
 * @param size {@link #ANYWHERE} for any bytes of the objects, before the address or after it
 * @param access what has the type tag that applies, if any does
 */
public record MemoryLocation(
    Address address, List<Value> origins, long size, @Nullable Operation access) {
  public static final long ANYWHERE = -1;

  public MemoryLocation anywhere() {
    return new MemoryLocation(address, origins, ANYWHERE, access);
  }

  public MemoryLocation withoutTag() {
    return new MemoryLocation(address, origins, size, null);
  }
}
