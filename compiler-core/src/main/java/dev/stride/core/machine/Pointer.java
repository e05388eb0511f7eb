package dev.stride.core.machine;

import org.jspecify.annotations.Nullable;

/**
 * An address with its provenance, which is the object that it was derived from. If that is null, an
 * access goes to the exposed object or global that contains the address.
 */
public record Pointer(@Nullable MemoryObject object, long address) implements RuntimeValue {
  public static final Pointer NULL = new Pointer(null, 0);

  /** Returns true if the value is a pointer into a stack or heap object. */
  public static boolean isLocal(RuntimeValue value) {
    return value instanceof Pointer pointer && pointer.object != null && pointer.object.isLocal();
  }

  public Pointer plus(long bytes) {
    return new Pointer(object, address + bytes);
  }

  /** Returns the offset from the start of the object, or the address if there is no object. */
  public long offset() {
    return object == null ? address : address - object.base();
  }
}
