package dev.stride.core.validate.attribute;

import dev.stride.core.machine.ByteTag;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pointer argument of an active call, which is the origin of the pointers based on it. */
final class Argument implements Pointer.Origin {
  /** Only this many bytes of {@code initializes} are followed. */
  private static final int MAX_INITIALIZED = 1 << 12;

  final Activation owner;
  final int index;
  final Promises.Parameter promises;
  final Pointer pointer;

  /** The argument of an enclosing call on which this one is based, or null. */
  private final @Nullable Argument parent;

  /** The bytes, from the pointer on, that the callee has promised to write and has not yet. */
  private final BitSet uninitialized = new BitSet(0);

  @Nullable NoAliasLog log;

  Argument(Activation owner, int index, Pointer given) {
    this.owner = owner;
    this.index = index;
    this.promises = owner.promises.parameters().get(index);
    this.pointer = given.withOrigin(this);
    Argument outer = given.origin() instanceof Argument some ? some : null;
    while (outer != null && !outer.owner.isActive) {
      outer = outer.parent;
    }
    this.parent = outer;
    List<Long> bounds = promises.initializes();
    for (int at = 0; at + 1 < bounds.size(); at += 2) {
      int from = clamp(bounds.get(at));
      uninitialized.set(from, Math.max(from, clamp(bounds.get(at + 1))));
    }
  }

  private static int clamp(long offset) {
    return (int) Math.max(0, Math.min(offset, MAX_INITIALIZED));
  }

  /** Returns the argument of a call on which a pointer is based, or null. */
  static @Nullable Argument behind(Pointer pointer, Activation call) {
    Argument argument = pointer.origin() instanceof Argument some ? some : null;
    while (argument != null && argument.owner != call) {
      argument = argument.parent;
    }
    return argument;
  }

  /** Applies {@code initializes} to an access: a byte that is read too early is poison. */
  void access(Memory.Site site, long size, boolean writes) {
    if (uninitialized.isEmpty()) {
      return;
    }
    long start = site.offset() - pointer.offset();
    if (writes) {
      uninitialized.clear(clamp(start), clamp(start + size));
    } else {
      mark(site.contents(), clamp(start), clamp(start + size), ByteTag.POISON);
    }
  }

  /** Applies {@code initializes} to a return: a byte that was never written is undef. */
  void finish(Memory memory) {
    MemoryObject object = pointer.object();
    if (!uninitialized.isEmpty() && object != null && object.kind() != MemoryObject.Kind.CONSTANT) {
      mark(memory.contents(object), 0, MAX_INITIALIZED, ByteTag.UNDEF);
    }
  }

  private void mark(ObjectBytes contents, int from, int to, int tag) {
    for (int at = uninitialized.nextSetBit(from);
        at >= 0 && at < to;
        at = uninitialized.nextSetBit(at + 1)) {
      if (contents.has(pointer.offset() + at)) {
        contents.set(pointer.offset() + at, tag, 0, null);
        contents.markWritten();
      }
    }
  }
}
