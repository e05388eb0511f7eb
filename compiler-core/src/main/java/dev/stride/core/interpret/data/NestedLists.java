package dev.stride.core.interpret.data;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The data for a memref or a tensor: its sizes, and its elements in row-major order. */
record NestedLists(List<Long> sizes, List<?> elements) {
  /** Reads nested lists, or one flat list for a static shape. Returns null if they do not fit. */
  static @Nullable NestedLists of(@Nullable Object data, ShapedType type, ValueLayout element) {
    if (type.isStatic()
        && element.isScalar()
        && data instanceof List<?> flat
        && flat.size() == type.elementCount()
        && flat.stream().noneMatch(List.class::isInstance)) {
      return new NestedLists(type.shape(), flat);
    }
    List<Long> sizes = new ArrayList<>();
    List<?> level = Collections.singletonList(data);
    while (type.isRanked()
        ? sizes.size() < type.rank()
        : !level.isEmpty() && level.get(0) instanceof List) {
      long size =
          !level.isEmpty() && level.get(0) instanceof List<?> first
              ? first.size()
              : Math.max(0, type.shape().get(sizes.size()));
      if (!level.stream().allMatch(each -> each instanceof List<?> list && list.size() == size)) {
        return null;
      }
      sizes.add(size);
      level = level.stream().flatMap(each -> ((List<?>) each).stream()).toList();
    }
    return !type.isRanked() || ShapedType.areCompatible(type.shape(), sizes)
        ? new NestedLists(sizes, level)
        : null;
  }
}
