package dev.stride.core.rewrite;

import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import java.util.List;
import java.util.function.BiFunction;

/**
 * One local rewrite for the {@link GreedyDriver}. It decides first and edits last, and only through
 * the rewriter.
 *
 * @param name that of its counter
 * @param kinds the operations that it looks at
 */
public record RewritePattern(
    String name, List<? extends OpKind> kinds, BiFunction<Operation, Rewriter, Outcome> rewrite) {
  public static RewritePattern of(
      String name, BiFunction<Operation, Rewriter, Outcome> rewrite, OpKind... kinds) {
    return new RewritePattern(name, List.of(kinds), rewrite);
  }

  /** Counts that it has rewritten an operation, and says so. */
  public void report(Operation op, RewriteContext context) {
    context.applied(op, name, "rewrote this %s by the rule '%s'", op, name);
    context.count(name, 1);
  }
}
