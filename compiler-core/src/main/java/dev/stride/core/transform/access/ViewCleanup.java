package dev.stride.core.transform.access;

import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.PointerViews;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.RewritePatternSet;
import dev.stride.core.rewrite.Rewriter;
import java.util.List;
import java.util.stream.Stream;

/**
 * Applies the patterns for views and allocations until nothing changes. Unlike the greedy driver it
 * folds nothing else, so the rest of the function keeps its shape.
 */
final class ViewCleanup {
  private static final RewritePatternSet PATTERNS =
      new RewritePatternSet(
          Stream.of(
                  PointerViews.PATTERNS,
                  List.of(
                      RewritePattern.of(
                          "skip-cast",
                          ViewCleanup::skipCast,
                          AccessOps.LOAD,
                          AccessOps.STORE,
                          AffineAccessOps.LOAD,
                          AffineAccessOps.STORE)),
                  AllocationRetyper.PATTERNS,
                  AllocationRemoval.PATTERNS)
              .flatMap(List::stream)
              .toList());

  static final List<String> COUNTERS = PATTERNS.names();

  private ViewCleanup() {}

  static void run(Operation function, PassContext context) {
    boolean changed = true;
    while (changed) {
      new DeadOpCleanup(context).sweepAll(function);
      changed = false;
      for (Operation op :
          new DominanceOrder(function, each -> !PATTERNS.of(each.kind()).isEmpty()).regular) {
        changed |= op.isAttached() && rewrite(op, context);
      }
    }
  }

  private static boolean rewrite(Operation op, PassContext context) {
    for (RewritePattern pattern : PATTERNS.of(op.kind())) {
      if (pattern.rewrite().apply(op, context.rewriter()) == Outcome.APPLIED) {
        pattern.report(op, context);
        return true;
      }
    }
    return false;
  }

  private static Outcome skipCast(Operation access, Rewriter rewriter) {
    Value memref = Accesses.address(access);
    Value source = ViewOps.lookThroughCast(memref);
    if (source == memref) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(access, () -> access.setOperand(Accesses.addressIndex(access), source));
    return Outcome.APPLIED;
  }
}
