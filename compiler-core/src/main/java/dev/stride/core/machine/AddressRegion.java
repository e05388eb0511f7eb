package dev.stride.core.machine;

/** A range of addresses that objects of one kind are given in turn. */
public final class AddressRegion {
  private static final long LEAST_ALIGNMENT = 16;

  private final long end;
  private long next;
  private long gap = 1;

  /**
   * Each kind has an eighth of the addresses, or of the low 48 bits, and the first eighth has none.
   */
  public AddressRegion(MemoryObject.Kind kind, int pointerWidth) {
    long span = span(pointerWidth);
    this.next = span * (1 + kind.ordinal());
    this.end = next + span;
  }

  public static long span(int pointerWidth) {
    return 1L << (Math.min(pointerWidth, 48) - 3);
  }

  public boolean hasRoomFor(long size) {
    return size >= 0 && size < end - next;
  }

  /** Leaves a gap, so that the end of one object is not the start of the next. */
  public long reserve(long size, long alignment) {
    long multiple = Math.max(alignment, LEAST_ALIGNMENT);
    long base = (next + multiple - 1) & -multiple;
    if (size < 0 || size >= end - base) {
      throw StopException.exhausted(
          "there are no addresses left for %s more bytes", Long.toUnsignedString(size));
    }
    next = base + size + gap;
    return base;
  }

  /** Moves the objects that are yet to be made, and moves them apart. */
  void spread(long bytes) {
    next += bytes;
    gap = 1 + bytes;
  }

  /** Takes back the addresses from one on. */
  void releaseFrom(long base) {
    next = base;
  }
}
