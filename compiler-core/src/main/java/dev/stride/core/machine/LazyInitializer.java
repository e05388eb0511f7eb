package dev.stride.core.machine;

/** Chooses the contents of memory when it is first read, to suit the type that is read. */
public interface LazyInitializer {
  /** Returns contents in which the scalar at this offset is not {@link ByteTag#PENDING}. */
  ObjectBytes provide(long offset, ValueLayout scalar, Machine reader);

  /** The origin of a pending byte: the initializer's byte at its offset plus {@code shift}. */
  record Share(LazyInitializer initializer, long shift) {}
}
