package dev.stride.core.text.llvm;

import dev.stride.core.ir.Name;
import dev.stride.core.support.DenseMap;
import org.jspecify.annotations.Nullable;

/** What the names and numbers of one kind of reference stand for. */
final class ReferenceTable<T> {
  private final DenseMap<T> byName = new DenseMap<>();
  private final DenseMap<T> byNumber;

  ReferenceTable(Tokens tokens) {
    // A definition takes several bytes, so numbers without gaps stay below this.
    byNumber = new DenseMap<>(tokens.text.length / 4);
  }

  /** Looks up {@code name}, or if that is null {@code number}. */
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
