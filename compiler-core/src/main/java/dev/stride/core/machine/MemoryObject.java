package dev.stride.core.machine;

import dev.stride.core.support.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One allocation: where it lies, and what it is. Each run's {@link Memory} has its own bytes for
 * it.
 */
public final class MemoryObject {
  /** Where an object comes from. The first two belong to one run; the rest outlast it. */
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
  private @Nullable AccessedExtent reach;

  // Saves a look-up in the run's table for each access.
  @Nullable Memory lastMemory;
  @Nullable ObjectBytes lastContents;

  /** {@code label} is a name, or the value or block that it was made for. */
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

  public Pointer at(long offset) {
    return new Pointer(this, base + offset);
  }

  /** Null unless the object's true bounds are to be learnt from its use. */
  public @Nullable AccessedExtent reach() {
    return reach;
  }

  public MemoryObject learnBounds(AccessedExtent start) {
    reach = start;
    return this;
  }

  /** Whether some bytes lie in it. With a length of 0 they may start at its end. */
  public boolean holds(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size && length <= size - offset;
  }

  /** The base, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return (int) Bytes.mix(base);
  }
}
