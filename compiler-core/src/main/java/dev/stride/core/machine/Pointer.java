package dev.stride.core.machine;

import org.jspecify.annotations.Nullable;

/**
 * An address with its provenance, which is the object that it was derived from. If that is null, an
 * access goes to the exposed object or global that contains the address.
 *
 * @param origin the arguments that the pointer is based on, which do not count for equality
 */
public record Pointer(@Nullable MemoryObject object, long address, @Nullable Origin origin)
    implements RuntimeValue {
  /** What a {@link CallMonitor} attaches to an argument, and to all that is derived from it. */
  public interface Origin {
    /** The origin of a pointer that was made from an integer, and so may be based on anything. */
    Origin UNKNOWN = new Origin() {};
  }

  public static final Pointer NULL = new Pointer(null, 0);

  public Pointer(@Nullable MemoryObject object, long address) {
    this(object, address, null);
  }

  /** Returns true if the value is a pointer into a stack or heap object. */
  public static boolean isLocal(RuntimeValue value) {
    return value instanceof Pointer pointer && pointer.object != null && pointer.object.isLocal();
  }

  public Pointer plus(long bytes) {
    return withAddress(address + bytes);
  }

  /** Returns a pointer that is based on this one. */
  public Pointer withAddress(long other) {
    return new Pointer(object, other, origin);
  }

  public Pointer withOrigin(@Nullable Origin other) {
    return new Pointer(object, address, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pointer pointer
        && object == pointer.object
        && address == pointer.address;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(address);
  }

  /** Returns the offset from the start of the object, or the address if there is no object. */
  public long offset() {
    return object == null ? address : address - object.base();
  }
}
