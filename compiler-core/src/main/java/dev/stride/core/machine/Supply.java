package dev.stride.core.machine;

/**
 * Decides what bytes hold when they are first read, and so can suit them to the type that is read.
 */
public interface Supply {
  /** Contents in which the bytes of this scalar are no longer {@link ByteTag#PENDING}. */
  Contents provide(long offset, Form scalar, Machine reader);

  /** Where pending bytes come from: {@code shift} bytes further on in a supply. */
  record Share(Supply supply, long shift) {}
}
