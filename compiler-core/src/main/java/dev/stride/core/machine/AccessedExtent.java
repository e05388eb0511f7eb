package dev.stride.core.machine;

/**
 * The part of a buffer that a program needs. A generated buffer grows with whatever the original
 * touches. Then it is fixed, and a rewritten program that touches more has undefined behaviour.
 */
public final class AccessedExtent {
  private final long origin;
  private long from;
  private long to;
  private boolean fixed;

  /** {@code origin} is the offset that the buffer's first pointer has. */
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

  public void fix() {
    fixed = true;
  }

  /** Says whether the bytes lie in it, after growing if it still may. */
  public boolean cover(long offset, long length) {
    if (!fixed) {
      from = Math.min(from, offset);
      to = Math.max(to, offset + length);
    }
    return from <= offset && offset + length <= to;
  }
}
