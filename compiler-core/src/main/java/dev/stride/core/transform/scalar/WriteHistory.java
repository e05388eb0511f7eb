package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The operations that may have written memory on the way to a program point, newest first. Points
 * further down the dominator tree share the older entries.
 *
 * @param writer null for any number of unknown writes
 */
record WriteHistory(@Nullable Operation writer, @Nullable WriteHistory older) {
  /** The limit on the writes, and on the edges above a join, that one query inspects. */
  static final int MAX_STEPS = 64;

  static WriteHistory unknown() {
    return new WriteHistory(null, null);
  }

  /**
   * Returns the newest clobbering write since an earlier point of this history, or null if there is
   * none. The result's writer is null if there are too many writes to tell.
   */
  @SuppressWarnings("ReferenceEquality") // A point of the history is one object.
  @Nullable WriteHistory clobberSince(WriteHistory earlier, Predicate<Operation> mayClobber) {
    int steps = 0;
    for (WriteHistory entry = this; entry != earlier; entry = requireNonNull(entry.older)) {
      if (entry.writer == null || ++steps > MAX_STEPS) {
        return unknown();
      } else if (entry.writer.isAttached() && mayClobber.test(entry.writer)) {
        return entry;
      }
    }
    return null;
  }
}
