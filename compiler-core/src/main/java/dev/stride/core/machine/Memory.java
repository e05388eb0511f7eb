package dev.stride.core.machine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The memory of one run, as separate objects. Every access is checked for undefined behaviour. */
public final class Memory {
  private static final int BYTES_PER_OBJECT = 256;

  /** The size of the object at address 0, in functions where that is valid. */
  public static final long NULL_OBJECT_SIZE = 1 << 12;

  /** An offset in an object that has passed the bounds and alignment checks. */
  public record Site(MemoryObject object, ObjectBytes contents, long offset) {}

  private final Machine machine;
  private final AddressRegion stack;
  private final AddressRegion heap;
  private final Map<MemoryObject, ObjectBytes> nonLocals = new LinkedHashMap<>();

  /** The objects whose addresses were cast to integers, by base. An inttoptr can recover them. */
  private final TreeMap<Long, MemoryObject> exposed = new TreeMap<>();

  private @Nullable MemoryObject atNull;
  private long allocations;
  private boolean hasCopied;

  Memory(Machine machine, int pointerWidth) {
    this.machine = machine;
    this.stack = new AddressRegion(MemoryObject.Kind.STACK, pointerWidth);
    this.heap = new AddressRegion(MemoryObject.Kind.HEAP, pointerWidth);
  }

  /** Shifts the addresses of future stack and heap objects. */
  void displace(long bytes) {
    stack.spread(bytes);
    heap.spread(3 * bytes);
  }

  public boolean hasHeapFor(long size) {
    return heap.hasRoomFor(size);
  }

  /** Allocates a stack or heap object, labelled with the result of the running operation. */
  public MemoryObject allocate(MemoryObject.Kind kind, long size, long alignment, boolean zeroed) {
    Operation op = machine.currentOp();
    Object label = op != null && op.numResults() > 0 ? op.result() : "'a temporary'";
    long base = (kind == MemoryObject.Kind.STACK ? stack : heap).reserve(size, alignment);
    return create(new MemoryObject(kind, label, base, size), zeroed);
  }

  private MemoryObject create(MemoryObject object, boolean zeroed) {
    long size = object.size();
    object.serial = allocations++;
    ResourceMeter meter = machine.meter();
    meter.allocate(BYTES_PER_OBJECT);
    object.lastMemory = this;
    object.lastContents =
        zeroed ? ObjectBytes.zeroed(meter, size) : ObjectBytes.uninitialized(meter, size);
    return object;
  }

  /** Returns the number of stack and heap objects that have been allocated so far. */
  public long allocations() {
    return allocations;
  }

  /** Frees an object. Stack objects must be freed in reverse order of allocation. */
  void release(MemoryObject object) {
    contents(object).reset(ObjectBytes.State.FREED);
    exposed.remove(object.base());
    if (object.isLocal()) {
      machine.meter().release(BYTES_PER_OBJECT);
    }
    if (object.kind() == MemoryObject.Kind.STACK) {
      stack.releaseFrom(object.base());
    }
  }

  /** Frees a heap object, or a buffer, which the caller may have allocated on the heap. */
  public void free(RuntimeValue address) {
    Site site = locate(address, 0, 1, "free");
    if (site.object.kind() != MemoryObject.Kind.HEAP
        && site.object.kind() != MemoryObject.Kind.BUFFER) {
      throw StopException.undefined("it frees %s, which is not on the heap", site.object.label());
    } else if (site.offset != site.object.origin()) {
      throw StopException.undefined(
          "it frees a pointer that is not the start of %s", site.object.label());
    }
    machine.monitor().freeing((Pointer) address);
    release(site.object);
  }

  /** Starts or ends the lifetime of a stack object. Both discard its contents. */
  public void setAlive(RuntimeValue address, boolean alive) {
    if (address instanceof Pointer pointer
        && pointer.object() != null
        && pointer.object().kind() == MemoryObject.Kind.STACK) {
      ObjectBytes contents = contents(pointer.object());
      if (contents.state() != ObjectBytes.State.FREED) {
        contents.reset(alive ? ObjectBytes.State.LIVE : ObjectBytes.State.DEAD);
      }
    }
  }

  public ObjectBytes contents(MemoryObject object) {
    if (object.lastMemory != this) {
      ObjectBytes contents = nonLocals.get(object);
      if (contents == null) {
        contents = machine.environment().initialContents(object, machine);
        nonLocals.put(object, contents);
      }
      object.lastContents = contents;
      object.lastMemory = this;
    }
    return requireNonNull(object.lastContents);
  }

  /** Clears the caches in globals, which outlive the run and must not keep its memory alive. */
  void detach() {
    for (MemoryObject object : nonLocals.keySet()) {
      if (object.lastMemory == this) {
        object.lastMemory = null;
        object.lastContents = null;
      }
    }
  }

  /** Returns the globals and buffers that the run has accessed, in order of first access. */
  public Set<MemoryObject> touched() {
    return nonLocals.keySet();
  }

  /** Records that the address of a pointer has been cast to an integer. */
  public void expose(Pointer pointer) {
    MemoryObject object = pointer.object();
    if (object != null) {
      exposed.put(object.base(), object);
      if (object.isLocal()) {
        machine.use(Nondeterminism.ADDRESS);
      }
    }
  }

  public boolean isExposed(MemoryObject object) {
    return exposed.containsKey(object.base());
  }

  /** Casts an address to a pointer, into the exposed object or global that contains it if any. */
  public Pointer pointerTo(long address) {
    Map.Entry<Long, MemoryObject> nearest = exposed.floorEntry(address);
    if (nearest != null && nearest.getValue().contains(address - nearest.getKey(), 0)) {
      return new Pointer(nearest.getValue(), address, Pointer.Origin.UNKNOWN);
    }
    return new Pointer(machine.linker().globalAt(address), address, Pointer.Origin.UNKNOWN);
  }

  /** Finds the object of a pointer that has none, if there is one at its address. */
  private Pointer resolve(long address) {
    Pointer pointer = pointerTo(address);
    if (pointer.object() != null
        || Long.compareUnsigned(address, NULL_OBJECT_SIZE) >= 0
        || !machine.isNullValid()) {
      return pointer;
    } else if (atNull == null) {
      MemoryObject given = machine.environment().objectAtNull();
      atNull =
          given != null
              ? given
              : create(
                  new MemoryObject(MemoryObject.Kind.HEAP, "null", 0, NULL_OBJECT_SIZE), false);
    }
    return atNull.at(address);
  }

  /** Checks that a range of bytes is dereferenceable. {@code action} is a noun for messages. */
  public Site locate(RuntimeValue address, long size, long alignment, String action) {
    if (!(address instanceof Pointer given)) {
      throw StopException.undefined(
          "%s through a pointer that is %s",
          action, address == RuntimeValue.POISON ? "poison" : "undef");
    }
    Pointer pointer = given.object() == null ? resolve(given.address()) : given;
    MemoryObject object = pointer.object();
    if (object == null) {
      throw StopException.undefined(
          "%s through %s",
          action, pointer.address() == 0 ? "a null pointer" : "a pointer to no object");
    }
    ObjectBytes contents = contents(object);
    if (contents.state() == ObjectBytes.State.FREED) {
      throw StopException.undefined("%s of %s, which has been released", action, object.label());
    }
    requireInside(object, pointer.offset(), size, action);
    if (alignment > 1 && (pointer.address() & (alignment - 1)) != 0) {
      throw StopException.undefined(
          "%s of %s at an address that is not a multiple of %s", action, object.label(), alignment);
    } else if (alignment > 1
        && !machine.environment().isAligned(object, alignment)
        && !isExposed(object)) {
      throw StopException.undefined(
          "%s of %s, whose address need not be a multiple of %s",
          action, object.label(), alignment);
    }
    return new Site(object, contents, pointer.offset());
  }

  private static void requireInside(MemoryObject object, long offset, long size, String action) {
    AccessedExtent extent = object.extent();
    if (!object.contains(offset, size) || (extent != null && !extent.cover(offset, size))) {
      throw StopException.undefined(
          "%s of %s bytes at offset %s of %s, which has %s bytes",
          action,
          Long.toUnsignedString(size),
          extent == null ? offset : offset - extent.from(),
          object.label(),
          extent == null ? object.size() : extent.to() - extent.from());
    }
  }

  private Site access(RuntimeValue address, long size, long alignment, boolean writes) {
    Site site = locate(address, size, alignment, writes ? "write" : "read");
    machine.meter().spend(size / Long.BYTES);
    if (writes) {
      if (site.object.kind() == MemoryObject.Kind.CONSTANT) {
        throw StopException.undefined("write to the constant %s", site.object.label());
      } else if (site.contents.state() == ObjectBytes.State.DEAD) {
        throw StopException.undefined("write to %s outside its lifetime", site.object.label());
      }
      site.contents.markWritten();
    }
    machine.monitor().accessing((Pointer) address, site, size, writes);
    machine.tracer().accessed(machine, site.object, site.offset, size, writes);
    return site;
  }

  public RuntimeValue load(RuntimeValue address, ValueLayout layout, long alignment) {
    Site site = access(address, layout.size(), alignment, false);
    return site.contents.state() == ObjectBytes.State.DEAD
        ? layout.poison()
        : ValueCodec.read(site.contents, site.offset, layout, machine);
  }

  public void store(RuntimeValue address, ValueLayout layout, long alignment, RuntimeValue value) {
    Site site = access(address, layout.size(), alignment, true);
    if (!layout.isScalar() && layout.kind() != ValueLayout.Kind.VECTOR) {
      clearPadding(site, layout.size());
    }
    ValueCodec.write(site.contents, site.offset, layout, value);
    if (value instanceof Pointer pointer && pointer.origin() != null) {
      machine.monitor().stored(pointer, site);
    }
  }

  private void clearPadding(Site site, long size) {
    for (long index = 0; index < size; index++) {
      site.contents.set(site.offset + index, ByteTag.UNDEF, PartialBits.FILLER, null);
    }
  }

  /** Copies raw bytes. Unless {@code mayOverlap}, the ranges must be disjoint or identical. */
  public void copy(RuntimeValue target, RuntimeValue source, long size, boolean mayOverlap) {
    if (size == 0) {
      return;
    }
    hasCopied = true;
    Site from = access(source, size, 1, false);
    Site to = access(target, size, 1, true);
    long distance = from.object == to.object ? to.offset - from.offset : size;
    if (!mayOverlap && distance != 0 && Math.abs(distance) < size) {
      throw StopException.undefined("copy between overlapping parts of %s", to.object.label());
    }
    for (long done = 0; done < size; done++) {
      machine.meter().budget().tick();
      long index = distance > 0 ? size - 1 - done : done;
      to.contents.set(to.offset + index, from.contents, from.offset + index);
    }
  }

  /** Returns true if the run has copied raw bytes. */
  public boolean hasCopied() {
    return hasCopied;
  }

  public void fill(RuntimeValue target, RuntimeValue value, long size) {
    if (size != 0) {
      Site site = access(target, size, 1, true);
      for (long index = 0; index < size; index++) {
        ValueCodec.write(site.contents, site.offset + index, ValueLayout.BYTE, value);
      }
    }
  }

  /** Overwrites a range with pending bytes, which an initializer supplies from its offset 0. */
  public void replace(RuntimeValue target, long size, LazyInitializer initializer) {
    Site site = access(target, size, 1, true);
    LazyInitializer.Share share = new LazyInitializer.Share(initializer, -site.offset);
    for (long index = 0; index < size; index++) {
      site.contents.set(site.offset + index, ByteTag.PENDING, 0, share);
    }
  }
}
