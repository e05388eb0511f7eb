package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The operations that may have written memory on the way to some place, the newest first. Places
 * further down the dominator tree share the older part.
 *
 * @param writer null for any number of unknown ones
 */
record WriteHistory(@Nullable Operation writer, @Nullable WriteHistory older) {
  /** How many writes are looked at, and how many blocks where paths meet. */
  static final int LONGEST = 64;

  static WriteHistory unknown() {
    return new WriteHistory(null, null);
  }

  /**
   * The newest write since an earlier point of this history that may change what an operation
   * reads. Its writer is null if there are too many to tell. Null if there is none.
   */
  @SuppressWarnings("ReferenceEquality") // A point of the history is one object.
  @Nullable WriteHistory clobberSince(WriteHistory earlier, Predicate<Operation> mayClobber) {
    int steps = 0;
    for (WriteHistory entry = this; entry != earlier; entry = requireNonNull(entry.older)) {
      if (entry.writer == null || ++steps > LONGEST) {
        return unknown();
      } else if (entry.writer.isAttached() && mayClobber.test(entry.writer)) {
        return entry;
      }
    }
    return null;
  }
}
