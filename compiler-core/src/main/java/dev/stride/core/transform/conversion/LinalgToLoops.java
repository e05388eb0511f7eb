package dev.stride.core.transform.conversion;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.linalg.LinalgDialect;
import dev.stride.core.dialect.linalg.StructuredOp;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.GreedyDriver;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.RewritePatternSet;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.transform.canonical.Canonicalize;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * MLIR's {@code convert-linalg-to-loops} and {@code convert-linalg-to-affine-loops}. They replace
 * each structured operation on memrefs by its loop nest, and fold what they can, as mlir-opt does.
 *
 * <pre>
 * before: linalg.fill ins(%v : f32) outs(%m : memref&lt;8xf32&gt;)
 * after:  affine.for %i = 0 to 8 { affine.store %v, %m[%i] }
 * </pre>
 */
public final class LinalgToLoops implements Pass.OnScopes {
  private static final String LOWERED = "lowered";
  private static final GreedyDriver.Config SETTINGS = new GreedyDriver.Config(10, -1, false, true);
  private static final List<DeclaredOp> STRUCTURED =
      LinalgDialect.DIALECT.ops().stream().filter(StructuredOp.class::isInstance).toList();

  public static final PassDefinition TO_SCF = define("convert-linalg-to-loops", false, "scf");
  public static final PassDefinition TO_AFFINE =
      define("convert-linalg-to-affine-loops", true, "affine");

  private final RewritePatternSet patterns;

  private LinalgToLoops(RewritePatternSet patterns) {
    this.patterns = patterns;
  }

  private static PassDefinition define(String name, boolean affine, String dialect) {
    List<RewritePattern> all = new ArrayList<>(Canonicalize.AFTER_LOWERING);
    all.add(new RewritePattern(LOWERED, STRUCTURED, (op, rewriter) -> lower(op, affine, rewriter)));
    RewritePatternSet patterns = new RewritePatternSet(all);
    return new PassDefinition(
        name,
        PassDefinition.Role.TRANSFORM,
        "Replaces linalg operations on memrefs by " + dialect + " loops.",
        Set.of(Language.MLIR),
        List.of(),
        patterns.counters(),
        arguments -> new LinalgToLoops(patterns));
  }

  private static Outcome lower(Operation op, boolean affine, Rewriter rewriter) {
    if (op.numResults() > 0) {
      String format =
          "this %s works on tensors; mlir-opt --one-shot-bufferize turns them into memrefs";
      return Outcome.declined("not-bufferized", format, op);
    }
    new LinalgLoopNest(op, rewriter).replace(affine);
    return Outcome.APPLIED;
  }

  @Override
  public void run(Operation scope, PassContext context) {
    GreedyDriver.run(scope, patterns, SETTINGS, context);
  }
}
