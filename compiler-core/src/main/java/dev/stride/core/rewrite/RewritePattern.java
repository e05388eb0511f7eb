package dev.stride.core.rewrite;

import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A local rewrite for the {@link GreedyDriver}, like {@code mlir::RewritePattern}. It checks first
 * and edits last, and only through the rewriter.
 *
 * @param name the name of its counter and the code of its remark
 * @param kinds the kinds of operation that it matches
 */
public record RewritePattern(
    String name, List<? extends OpKind> kinds, BiFunction<Operation, Rewriter, Outcome> rewrite) {
  public static RewritePattern of(
      String name, BiFunction<Operation, Rewriter, Outcome> rewrite, OpKind... kinds) {
    return new RewritePattern(name, List.of(kinds), rewrite);
  }

  /** Counts and remarks that this pattern has rewritten an operation. */
  public void report(Operation op, RewriteContext context) {
    context.applied(op, name, "rewrote this %s by the rule '%s'", op, name);
    context.count(name, 1);
  }
}
