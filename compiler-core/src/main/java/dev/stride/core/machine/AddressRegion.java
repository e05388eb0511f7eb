package dev.stride.core.machine;

/** A bump allocator for the addresses of one kind of memory object. */
public final class AddressRegion {
  private static final long MIN_ALIGNMENT = 16;

  /** The number of small objects for which a preferred alignment should leave room. */
  private static final long MIN_OBJECTS = 512;

  private final long span;
  private final long end;
  private long next;
  private long gap = 1;

  /** Gives the kind an eighth of an address space of up to 48 bits, never the first eighth. */
  public AddressRegion(MemoryObject.Kind kind, int pointerWidth) {
    this.span = span(pointerWidth);
    this.next = span * (1 + kind.ordinal());
    this.end = next + span;
  }

  public static long span(int pointerWidth) {
    return 1L << (Math.min(pointerWidth, 48) - 3);
  }

  /** Lowers an alignment that is only a preference, if it would crowd a small address space. */
  public long affordable(long alignment) {
    return Math.min(alignment, Math.max(Math.min(span / 8, MIN_ALIGNMENT), span / MIN_OBJECTS));
  }

  public boolean hasRoomFor(long size) {
    return size >= 0 && size < end - next;
  }

  /** Returns a new base address. A gap keeps one object's end from being the next one's start. */
  public long reserve(long size, long alignment) {
    long multiple = Math.max(alignment, affordable(MIN_ALIGNMENT));
    long base = (next + multiple - 1) & -multiple;
    if (size < 0 || size >= end - base) {
      throw StopException.exhausted(
          "there are no addresses left for %s more bytes", Long.toUnsignedString(size));
    }
    next = base + size + gap;
    return base;
  }

  /** Shifts the addresses of future objects, and widens the gaps between them. */
  void spread(long bytes) {
    long shift = bytes % (span / 8 + 1);
    next += shift;
    gap = 1 + shift;
  }

  /** Makes all addresses from {@code base} upwards available again. */
  void releaseFrom(long base) {
    next = base;
  }
}
