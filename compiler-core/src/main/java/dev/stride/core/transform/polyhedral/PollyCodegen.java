package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.polyhedral.codegen.llvm.CodeGeneration;
import dev.stride.core.polyhedral.codegen.llvm.IntrinsicCalls;
import dev.stride.core.polyhedral.codegen.mlir.NestGeneration;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.transform.print.PrintDependences;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Generates each static control part anew from its integer sets, in the original order, beside the
 * original code and under a check of what the model assumes.
 *
 * <pre>
 * before: for (i = 1; i != n; i++) A[i] = B[i - 1];
 * after:  if (n &gt;= 1 &amp;&amp; (A + n &lt;= B || B + n - 1 &lt;= A + 1))
 *           for (c = 0; c &lt;= n - 2; c++) A[c + 1] = B[c];
 *         else
 *           for (i = 1; i != n; i++) A[i] = B[i - 1];
 * </pre>
 */
public final class PollyCodegen implements PolyhedralPass {
  static final String REGIONS = "regions";
  static final String STATEMENTS = "statements";
  static final String SUBREGIONS = "subregions";

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "polly-codegen",
          PassDefinition.Role.TRANSFORM,
          "Regenerates loop regions from their integer sets, beside the original and under a run-time check.",
          Set.of(Language.values()),
          List.of(
              DetectionRemarks.UNPROFITABLE,
              PrintDependences.DISTINCT_ARGUMENTS,
              CheckReport.PARAMETER),
          List.of(REGIONS, STATEMENTS, SUBREGIONS),
          PollyCodegen::new);

  private final DetectionRemarks detection;
  private final NestRemarks nests;
  private final IntrinsicCalls intrinsics = new IntrinsicCalls();
  private final CheckReport checks;

  private PollyCodegen(PassArguments arguments) {
    this.detection = new DetectionRemarks(arguments);
    this.nests = new NestRemarks(arguments);
    this.checks = new CheckReport(arguments, intrinsics);
  }

  @Override
  public void runOnNests(Operation function, PassContext context) {
    List<NestGeneration.Plan> plans = new ArrayList<>();
    for (StructuredScop scop : nests.run(function, context).scops()) {
      plans.add(
          new NestGeneration.Plan(scop, scop.loops(), Constraint.of(true), Map.of(), 0, false));
      checks.refuse(scop, context);
      NestRemarks.reportRegenerated(scop, context);
      context.count(STATEMENTS, scop.bodies().size());
      context.count(SUBREGIONS, scop.subregions().size());
    }
    NestGeneration.emit(function, plans, context.rewriter());
  }

  @Override
  public void runOnBlocks(Operation function, PassContext context) {
    List<CodeGeneration.Plan> plans = new ArrayList<>();
    for (ExtractedScop scop : detection.run(function, context).scops()) {
      plans.add(
          new CodeGeneration.Plan(
              scop,
              scop.loops(),
              Constraint.of(true),
              Map.of(),
              intrinsics,
              false,
              checks.observerOf(scop.region(), context)));
      ScopRegion region = scop.region();
      List<ScopStmt> statements = scop.model().statements();
      context.applied(
          region.entry().terminator(),
          "regenerated",
          "the region from %s to %s is regenerated",
          region.entry(),
          region.exit());
      context.count(REGIONS, 1);
      context.count(STATEMENTS, statements.size());
      context.count(
          SUBREGIONS,
          (int)
              statements.stream()
                  .filter(each -> scop.mapping().bodyOf(each).subregion() != null)
                  .count());
    }
    CodeGeneration.emit(function, plans, context.rewriter());
  }

  @Override
  public void finish(IrModule module) {
    checks.finish(module);
  }
}
