package dev.stride.core.machine;

import dev.stride.core.support.Bytes;
import org.jspecify.annotations.Nullable;

/** The address, size and kind of an allocation. Each run's {@link Memory} holds its contents. */
public final class MemoryObject {
  /** The origin of an object. Stack and heap objects belong to one run; the others outlive it. */
  public enum Kind {
    STACK,
    HEAP,
    GLOBAL,
    CONSTANT,
    BUFFER,
    CODE
  }

  private final Kind kind;
  private final Object label;
  private final long base;
  private final long size;
  private @Nullable AccessedExtent extent;

  /** The number of objects that its run had allocated before it, or -1 if it outlives runs. */
  long serial = -1;

  /** The alignment that an {@code alloca} asked for, or 0. The address may have a greater one. */
  long alignment;

  // This cache saves a hash lookup on each access.
  @Nullable Memory lastMemory;
  @Nullable ObjectBytes lastContents;

  /** Creates an object. Its label is a name, or the value or block that it was created for. */
  public MemoryObject(Kind kind, Object label, long base, long size) {
    this.kind = kind;
    this.label = label;
    this.base = base;
    this.size = size;
  }

  public Kind kind() {
    return kind;
  }

  public Object label() {
    return label;
  }

  public long base() {
    return base;
  }

  public long size() {
    return size;
  }

  public boolean isLocal() {
    return kind == Kind.STACK || kind == Kind.HEAP;
  }

  /** Returns true if the object was allocated after {@link Memory#allocations} gave a count. */
  public boolean isNewerThan(long allocations) {
    return serial >= allocations;
  }

  public void setAlignment(long promised) {
    alignment = promised;
  }

  public long alignment() {
    return alignment;
  }

  public Pointer at(long offset) {
    return new Pointer(this, base + offset);
  }

  /** Returns the extent if the object's bounds are inferred from its accesses, or else null. */
  public @Nullable AccessedExtent extent() {
    return extent;
  }

  /** Returns the offset of the first pointer to the object, which is 0 unless it has an extent. */
  public long origin() {
    return extent == null ? 0 : extent.origin();
  }

  public MemoryObject withExtent(AccessedExtent start) {
    extent = start;
    return this;
  }

  /** Returns true if a range of bytes is in bounds. An empty range may start at the end. */
  public boolean contains(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size && length <= size - offset;
  }

  /** Hashes the base address, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return (int) Bytes.mix(base);
  }
}
