package dev.stride.core.machine;

/**
 * Decides what bytes hold when they are first read, and so can suit them to the type that is read.
 */
public interface LazyInitializer {
  /** Contents in which the bytes of this scalar are no longer {@link ByteTag#PENDING}. */
  ObjectBytes provide(long offset, ValueLayout scalar, Machine reader);

  /** Where pending bytes come from: {@code shift} bytes further on in a supply. */
  record Share(LazyInitializer supply, long shift) {}
}
