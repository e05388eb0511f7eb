package dev.stride.core.rewrite;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;

/**
 * What a rewrite edits through and reports to. Messages are formatted by {@link Notation#format}.
 */
public interface RewriteContext {
  Rewriter rewriter();

  /** Adds to a counter, which the definition of the running pass must list. */
  void count(String counter, int amount);

  /**
   * Remarks that {@code op} is being rewritten. Call it before the edit, while the op is intact.
   */
  void applied(Operation op, String code, String format, Object... arguments);

  /** Like {@link #applied}, but also adds 1 to the counter that has the remark's code. */
  default void countApplied(Operation op, String code, String format, Object... arguments) {
    applied(op, code, format, arguments);
    count(code, 1);
  }

  /** Counts a candidate that was left alone, and remarks why. */
  void declined(Operation op, String code, String format, Object... arguments);
}
