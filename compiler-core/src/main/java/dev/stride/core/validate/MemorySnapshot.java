package dev.stride.core.validate;

import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A copy of some objects at one moment, and of the stack and heap objects that they reach. */
final class MemorySnapshot {
  private final Machine machine;
  private final Predicate<MemoryObject> isVisible;
  private final Map<MemoryObject, ObjectBytes> copies = new LinkedHashMap<>();

  /** Copies the visible objects and those of the roots, and perhaps those that they point to. */
  MemorySnapshot(
      Machine machine,
      List<RuntimeValue> roots,
      Predicate<MemoryObject> isVisible,
      boolean followsPointers) {
    this.machine = machine;
    this.isVisible = isVisible;
    Deque<MemoryObject> pending = new ArrayDeque<>();
    machine.meter().spend(machine.memory().touched().size());
    machine.memory().touched().stream().filter(isVisible).forEach(pending::add);
    roots.forEach(root -> collect(root, object -> true, pending));
    while (!pending.isEmpty()) {
      MemoryObject object = pending.remove();
      if (!copies.containsKey(object)) {
        ObjectBytes contents = machine.memory().contents(object).copy(machine.meter());
        machine.meter().allocate(ObjectBytes.PAGE_SIZE);
        copies.put(object, contents);
        if (followsPointers) {
          contents.forEachHandle(handle -> collect(handle, MemoryObject::isLocal, pending));
        }
      }
    }
  }

  /** Returns true if the contents of an object are part of the snapshot. */
  boolean covers(MemoryObject object) {
    return copies.containsKey(object)
        || object.kind() == MemoryObject.Kind.CONSTANT
        || (!object.isLocal() && isVisible.test(object));
  }

  /** Queues the objects that a value points into, if they pass the filter. */
  private static void collect(
      RuntimeValue value, Predicate<MemoryObject> filter, Deque<MemoryObject> pending) {
    if (value instanceof AggregateValue aggregate) {
      aggregate.members().forEach(member -> collect(member, filter, pending));
    } else if (MockCall.startOf(value) instanceof Pointer pointer
        && pointer.object() != null
        && filter.test(pointer.object())) {
      pending.add(pointer.object());
    }
  }

  Machine machine() {
    return machine;
  }

  /** Returns the globals and buffers that the run had written. */
  Stream<MemoryObject> written() {
    return copies.keySet().stream()
        .filter(object -> !object.isLocal() && contents(object).isWritten());
  }

  /** Returns an object's contents. A global that was not copied has its initial contents. */
  ObjectBytes contents(MemoryObject object) {
    ObjectBytes contents = copies.get(object);
    return contents != null
        ? contents
        : object.isLocal()
            ? machine.memory().contents(object)
            : machine.environment().initialContents(object, machine);
  }
}
