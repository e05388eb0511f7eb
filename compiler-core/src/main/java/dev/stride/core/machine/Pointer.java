package dev.stride.core.machine;

import org.jspecify.annotations.Nullable;

/**
 * An address, and the object that it was derived from.
 *
 * @param object null if there is none; an access then goes to whichever known object has the
 *     address
 */
public record Pointer(@Nullable MemoryObject object, long address) implements RuntimeValue {
  public static final Pointer NULL = new Pointer(null, 0);

  public Pointer plus(long bytes) {
    return new Pointer(object, address + bytes);
  }

  /** From the start of its object. */
  public long offset() {
    return object == null ? address : address - object.base();
  }
}
