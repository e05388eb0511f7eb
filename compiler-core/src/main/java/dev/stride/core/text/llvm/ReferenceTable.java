package dev.stride.core.text.llvm;

import dev.stride.core.ir.Name;
import dev.stride.core.support.DenseMap;
import org.jspecify.annotations.Nullable;

/** Maps the names and numbers of one namespace, such as that of globals, to their entities. */
final class ReferenceTable<T> {
  private final DenseMap<T> byName = new DenseMap<>();
  private final DenseMap<T> byNumber;

  ReferenceTable(TokenStream tokens) {
    // A definition takes at least four bytes, so consecutive numbers stay below this bound.
    byNumber = new DenseMap<>(tokens.text.length / 4);
  }

  /** Returns the entry for {@code name}, or for {@code number} if the name is null. */
  @Nullable T get(@Nullable Name name, int number) {
    return name != null ? byName.get(name.id()) : byNumber.get(number);
  }

  void put(@Nullable Name name, int number, T value) {
    if (name != null) {
      byName.put(name.id(), value);
    } else {
      byNumber.put(number, value);
    }
  }

  void clear() {
    byName.clear();
    byNumber.clear();
  }
}
