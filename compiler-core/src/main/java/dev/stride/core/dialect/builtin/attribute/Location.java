package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says where in a source an operation came from, written {@code loc(...)}. */
public sealed interface Location extends Attribute {
  /** The location {@code unknown}. */
  enum Unknown implements Location {
    UNKNOWN
  }

  /** A range in a file, written {@code "file":line:column to line:column}. */
  record FileLineCol(String file, long line, long column, long endLine, long endColumn)
      implements Location {}

  /** A named location, written {@code "name"(inner)}. */
  record Named(String name, Location inner) implements Location {}

  /** A location in inlined code, written {@code callsite(callee at caller)}. */
  record CallSiteLoc(Location callee, Location caller) implements Location {}

  /** Several locations at once, written {@code fused<metadata>[parts]}. */
  record Fused(@Nullable Attribute metadata, List<Location> parts) implements Location {}

  /** Fuses locations, dropping duplicate and unknown ones and flattening nested fusions. */
  static Location fuse(@Nullable Attribute metadata, List<Location> locations) {
    Set<Location> parts = new LinkedHashSet<>();
    for (Location location : locations) {
      if (location instanceof Fused inner && Objects.equals(inner.metadata, metadata)) {
        parts.addAll(inner.parts);
      } else if (location != Unknown.UNKNOWN) {
        parts.add(location);
      }
    }
    if (parts.isEmpty()) {
      parts.add(Unknown.UNKNOWN);
    }
    return metadata == null && parts.size() == 1
        ? parts.iterator().next()
        : new Fused(metadata, List.copyOf(parts));
  }

  /** Returns the first file location inside this one, or null if there is none. */
  default @Nullable FileLineCol firstFileLoc() {
    if (this instanceof Named named) {
      return named.inner.firstFileLoc();
    } else if (this instanceof CallSiteLoc called) {
      FileLineCol place = called.callee.firstFileLoc();
      return place != null ? place : called.caller.firstFileLoc();
    } else if (this instanceof Fused fused) {
      return fused.parts.stream()
          .map(Location::firstFileLoc)
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
    return this instanceof FileLineCol place ? place : null;
  }
}
