package dev.stride.core.interpret;

import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.machine.AddressRegion;
import dev.stride.core.machine.MemoryObject;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Assigns objects to globals and functions. Two modules that share it agree on addresses. */
public final class AddressSpace {
  /** This exceeds most requested alignments, so that raising an alignment moves no object. */
  private static final long ALIGNMENT = 256;

  private record Key(MemoryObject.Kind kind, Object label, long size) {}

  private final int pointerWidth;
  private final Map<MemoryObject.Kind, AddressRegion> regions =
      new EnumMap<>(MemoryObject.Kind.class);
  private final Map<Key, MemoryObject> objects = new HashMap<>();
  private final TreeMap<Long, MemoryObject> byBase = new TreeMap<>();

  public AddressSpace(IrModule module) {
    long width =
        DataLayouts.of(module.root(), module.context().budget()).sizeInBits(PointerType.DEFAULT);
    this.pointerWidth = (int) Math.min(Long.SIZE, width);
  }

  public int pointerWidth() {
    return pointerWidth;
  }

  MemoryObject object(MemoryObject.Kind kind, Object label, long size, long alignment) {
    return objects.computeIfAbsent(
        new Key(kind, label, size),
        key -> {
          AddressRegion region =
              regions.computeIfAbsent(kind, each -> new AddressRegion(each, pointerWidth));
          long base = region.reserve(size, Math.max(alignment, region.affordable(ALIGNMENT)));
          MemoryObject object = new MemoryObject(kind, label, base, size);
          byBase.put(base, object);
          return object;
        });
  }

  @Nullable MemoryObject at(long address) {
    Map.Entry<Long, MemoryObject> nearest = byBase.floorEntry(address);
    return nearest != null && nearest.getValue().contains(address - nearest.getKey(), 0)
        ? nearest.getValue()
        : null;
  }
}
