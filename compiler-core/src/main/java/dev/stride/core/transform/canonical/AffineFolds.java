package dev.stride.core.transform.canonical;

import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.RewritePatternSet;
import dev.stride.core.rewrite.Rewriter;
import java.util.List;

/** Applies those patterns of affine operations that are folds in MLIR, which any pass may run. */
public final class AffineFolds {
  private static final RewritePatternSet MAPS = named("simplify-map", AffinePatterns.ALL);
  private static final RewritePatternSet CASTS = named("skip-cast", MemRefPatterns.FOLDS);
  private static final RewritePatternSet GLOBALS = named("constant-global", MemRefPatterns.FOLDS);

  private static final RewritePatternSet LOOPS = named("trivial-loop", ForPatterns.ALL);
  private static final RewritePatternSet BASES = named("constant-sizes", ValuePatterns.ALL);

  private AffineFolds() {}

  private static RewritePatternSet named(String name, List<RewritePattern> all) {
    return new RewritePatternSet(all.stream().filter(each -> each.name().equals(name)).toList());
  }

  /** Simplifies the bounds, condition, basis or memref of an operation, which may be erased. */
  public static void apply(Operation op, Rewriter rewriter) {
    boolean hasRegions = !op.regions().isEmpty();
    apply(hasRegions ? MAPS : CASTS, op, rewriter);
    apply(BASES, op, rewriter);
    if (op.numResults() > 0) {
      apply(hasRegions ? LOOPS : GLOBALS, op, rewriter);
    }
  }

  /** Applies each pattern twice, since a change in place may let the operation fold away. */
  private static void apply(RewritePatternSet patterns, Operation op, Rewriter rewriter) {
    for (RewritePattern pattern : patterns.of(op.kind())) {
      boolean isApplied = true;
      for (int round = 0; round < 2 && isApplied && op.isAttached(); round++) {
        isApplied = pattern.rewrite().apply(op, rewriter) == Outcome.APPLIED;
      }
    }
  }
}
