package dev.stride.core.machine;

/**
 * The accessed byte range of a generated buffer. It grows while the original function runs, and is
 * then frozen, so that a rewritten function that accesses more has undefined behaviour.
 */
public final class AccessedExtent {
  private final long origin;
  private long from;
  private long to;
  private boolean frozen;

  /** Creates an empty extent at the offset of the buffer's first pointer. */
  public AccessedExtent(long origin) {
    this.origin = origin;
    this.from = origin;
    this.to = origin;
  }

  public long origin() {
    return origin;
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  public void freeze() {
    frozen = true;
  }

  /** Grows to cover the bytes unless it is frozen, and returns true if it covers them. */
  public boolean cover(long offset, long length) {
    if (!frozen) {
      from = Math.min(from, offset);
      to = Math.max(to, offset + length);
    }
    return from <= offset && offset + length <= to;
  }
}
