package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.rewrite.GreedyDriver;
import dev.stride.core.rewrite.PointerViews;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.RewritePatternSet;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * MLIR's {@code canonicalize} pass. It runs this package's patterns with the greedy driver.
 *
 * <pre>
 * before: %c = arith.constant true
 *         %r = scf.if %c -> i32 { %0 = arith.addi %x, %zero; scf.yield %0 } else { ... }
 *         return %r
 * after:  return %x
 * </pre>
 */
public final class Canonicalize implements Pass.OnScopes {
  private static final RewritePatternSet PATTERNS =
      new RewritePatternSet(
          Stream.of(
                  BranchPatterns.ALL,
                  SwitchPatterns.ALL,
                  RegionPatterns.ALL,
                  IfMerging.ALL,
                  IfPatterns.ALL,
                  ForPatterns.ALL,
                  WhilePatterns.ALL,
                  ParallelPatterns.ALL,
                  AffinePatterns.ALL,
                  MemRefPatterns.FOLDS,
                  MemRefPatterns.ALL,
                  ViewPatterns.ALL,
                  DimPatterns.ALL,
                  TensorPatterns.ALL,
                  TensorReshapePatterns.ALL,
                  BufferizationPatterns.ALL,
                  LinalgPatterns.ALL,
                  FillPatterns.ALL,
                  VectorPatterns.ALL,
                  GpuPatterns.ALL,
                  ExtendedPatterns.ALL,
                  PointerViews.PATTERNS,
                  ValuePatterns.ALL,
                  List.of(InsertionChains.PATTERN))
              .flatMap(List::stream)
              .toList());

  /** The patterns that mlir-opt also applies to the loops and accesses that a lowering makes. */
  public static final List<RewritePattern> AFTER_LOWERING =
      Stream.of(
              AffinePatterns.ALL.stream()
                  .filter(
                      each ->
                          List.of(AffineDialect.APPLY, AffineForOp.KIND).containsAll(each.kinds())),
              MemRefPatterns.FOLDS.stream(),
              DimPatterns.ALL.stream())
          .flatMap(patterns -> patterns)
          .toList();

  private static final PassParameter.Count ROUNDS =
      new PassParameter.Count(
          "max-iterations",
          "The most rounds over all operations, or -1 for no limit.",
          10,
          -1,
          Integer.MAX_VALUE);
  private static final PassParameter.Count REWRITES =
      new PassParameter.Count(
          "max-num-rewrites",
          "The most rewrites in one round, or -1 for no limit.",
          -1,
          -1,
          Integer.MAX_VALUE);
  private static final PassParameter.Switch TOP_DOWN =
      new PassParameter.Switch(
          "top-down", "Start each round at the first operation rather than the last.", true);
  private static final PassParameter.Switch MUST_CONVERGE =
      new PassParameter.Switch(
          "test-convergence", "Refuse the input if the last round still changes it.", false);
  private static final PassParameter.Choice REGIONS =
      new PassParameter.Choice(
          "region-simplify",
          "Whether dead blocks and block arguments are erased: normal or disabled.",
          List.of("normal", "disabled"));

  public static final PassDefinition DEFINITION =
      new PassDefinition(
              "canonicalize",
              PassDefinition.Role.TRANSFORM,
              "Folds operations, shares constants, erases what is dead and simplifies control flow and affine maps.",
              Set.of(Language.MLIR),
              List.of(ROUNDS, REWRITES, REGIONS, MUST_CONVERGE, TOP_DOWN),
              PATTERNS.counters(),
              Canonicalize::new)
          .local();

  private final GreedyDriver.Config settings;
  private final boolean mustConverge;

  private Canonicalize(PassArguments arguments) {
    int rounds = arguments.get(ROUNDS) < 0 ? Integer.MAX_VALUE : arguments.get(ROUNDS);
    settings =
        new GreedyDriver.Config(
            rounds,
            arguments.get(REWRITES),
            arguments.get(TOP_DOWN),
            arguments.get(REGIONS).equals("normal"));
    mustConverge = arguments.get(MUST_CONVERGE);
  }

  @Override
  public void run(Operation scope, PassContext context) {
    if (!GreedyDriver.run(scope, PATTERNS, settings, context)) {
      String message =
          "the last of %s rounds still changed something; raise max-iterations to go on";
      if (mustConverge) {
        throw new InvalidInputException(
            ErrorCode.INVALID_OPERATION,
            scope.position(),
            message.formatted(settings.maxIterations()));
      }
      context.declined(scope, "not-converged", message, settings.maxIterations());
    }
  }
}
