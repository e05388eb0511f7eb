package dev.stride.core.transform.polyhedral;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.polyhedral.codegen.llvm.CodeGeneration;
import dev.stride.core.polyhedral.codegen.llvm.IntrinsicCalls;
import dev.stride.core.polyhedral.codegen.mlir.NestGeneration;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.schedule.AppliedTransform;
import dev.stride.core.polyhedral.schedule.ScheduleOptimizer;
import dev.stride.core.support.SourceLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the loop nests of each static control part a faster order, beside the original code and
 * under a check of what the model assumes.
 *
 * <pre>
 * before: for (j) for (i) y[j] += A[i][j] * x[i];
 * after:  if (the arrays are apart)
 *           for (i += 4) for (j) { y[j] += A[i][j] * x[i]; ...; y[j] += A[i + 3][j] * x[i + 3]; }
 *         else
 *           for (j) for (i) y[j] += A[i][j] * x[i];
 * </pre>
 */
public final class PollyOpt implements PolyhedralPass {
  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "polly-opt",
          PassDefinition.Role.TRANSFORM,
          "Distributes, permutes, tiles, jams and fuses loop nests, beside the original and under a run-time check.",
          Set.of(Language.values()),
          Stream.concat(OptimizerRemarks.PARAMETERS.stream(), Stream.of(CheckReport.PARAMETER))
              .toList(),
          Stream.concat(
                  Stream.of(PollyCodegen.REGIONS, UnrollHints.COUNTER),
                  Stream.of(AppliedTransform.Kind.values()).map(PollyOpt::codeOf))
              .toList(),
          PollyOpt::new);

  private final DetectionRemarks detection;
  private final NestRemarks nests;
  private final OptimizerRemarks optimizer;
  private final IntrinsicCalls intrinsics = new IntrinsicCalls();
  private final CheckReport checks;
  private @Nullable UnrollHints unrollHints;

  private PollyOpt(PassArguments arguments) {
    this.detection = new DetectionRemarks(arguments);
    this.nests = new NestRemarks(arguments);
    this.checks = new CheckReport(arguments, intrinsics);
    this.optimizer = new OptimizerRemarks(arguments);
  }

  static String codeOf(AppliedTransform.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public void runOnNests(Operation function, PassContext context) {
    List<NestGeneration.Plan> plans = new ArrayList<>();
    for (StructuredScop scop : nests.run(function, context).scops()) {
      OptimizerRemarks.Optimized<StructuredScop> result = optimizer.run(scop, context);
      if (result != null) {
        ScheduleOptimizer.Result schedule = result.schedule();
        checks.refuse(scop, context);
        NestRemarks.reportRegenerated(scop, context);
        report(scop, schedule.transforms(), context.notation()::sourceOf, context);
        plans.add(
            new NestGeneration.Plan(
                result.scop(),
                schedule.loops(),
                schedule.isWorthwhile(),
                schedule.expanded(),
                optimizer.annotates() ? optimizer.vectorBytes() : 0,
                optimizer.asksForThreads()));
      }
    }
    NestGeneration.emit(function, plans, context.rewriter());
  }

  @Override
  public void runOnBlocks(Operation function, PassContext context) {
    List<CodeGeneration.Plan> plans = new ArrayList<>();
    ScopDetection found = detection.detect(function, context, !optimizer.asksForThreads());
    if (found == null) {
      return;
    }
    LoopHints hints = LoopHints.of(function, context);
    LoopRemarks remarks = new LoopRemarks(found, hints, context);
    for (ScopRegion region : found.trivial()) {
      remarks.noteDeclined(region, List.of(OptimizerRemarks.noGain(region.entry().terminator())));
    }
    for (ExtractedScop scop : found.scops()) {
      OptimizerRemarks.Optimized<ExtractedScop> result =
          optimizer.run(scop, context, verdicts -> remarks.noteDeclined(scop.region(), verdicts));
      if (result != null) {
        remarks.noteRegenerated(scop.region());
        reportRegenerated(scop.region(), hints, context);
        report(scop, result.schedule().transforms(), op -> hints.around(op.block()), context);
        plans.add(
            new CodeGeneration.Plan(
                result.scop(),
                result.schedule().loops(),
                result.schedule().isWorthwhile(),
                result.schedule().expanded(),
                intrinsics,
                optimizer.annotates(),
                checks.observerOf(scop.region(), context)));
      }
    }
    remarks.report();
    if (optimizer.annotates()) {
      unrollHints = unrollHints == null ? new UnrollHints(function) : unrollHints;
      unrollHints.removeFrom(function, context);
    }
    CodeGeneration.emit(function, plans, context.rewriter());
  }

  @Override
  public void finish(IrModule module) {
    checks.finish(module);
    intrinsics.finish(module);
  }

  private static void reportRegenerated(ScopRegion region, LoopHints hints, PassContext context) {
    Block first = region.loops().stream().map(Loop::header).findFirst().orElse(region.entry());
    context.appliedAt(
        region.entry().terminator(),
        () -> hints.around(first),
        "regenerated",
        "the region from %s to %s is regenerated",
        region.entry(),
        region.exit());
    context.count(PollyCodegen.REGIONS, 1);
  }

  private static void report(
      SourceScop<?> scop,
      List<AppliedTransform> transforms,
      Function<Operation, @Nullable SourceLocation> locations,
      PassContext context) {
    Set<List<Object>> reported = new HashSet<>();
    for (AppliedTransform transform : transforms) {
      Operation anchor = scop.anchorOf(transform.origin());
      Object place = scop.placeOf(transform.origin());
      String sizes =
          transform.sizes().stream().map(String::valueOf).collect(Collectors.joining(" x "));
      // Several accesses of one block share a remark.
      if (reported.add(List.of(transform.kind(), anchor.block(), place, sizes))) {
        SourceLocation location = locations.apply(anchor);
        context.appliedAt(
            anchor,
            () -> location,
            codeOf(transform.kind()),
            formatOf(transform.kind()),
            Phrase.of("%s%s", place, LoopHints.inParentheses(location)),
            sizes);
        context.count(codeOf(transform.kind()), 1);
      }
    }
  }

  static String formatOf(AppliedTransform.Kind kind) {
    return switch (kind) {
      case DISTRIBUTED -> "the loop %s is distributed over its statements";
      case INTERCHANGED -> "the loops of a statement are permuted, with %s innermost";
      case EXPANDED ->
          "the loop %s runs in strips of %s, in which each iteration has its own copy of a scalar";
      case JAMMED -> "the nest from %s is unrolled by %s, and jammed into its innermost loop";
      case SKEWED -> "the loop %s is skewed by an outer one";
      case TILED -> "the nest from %s is tiled by %s";
      case FUSED -> "the loop %s is fused with what follows it, in strips of %s";
      case SPLIT ->
          "the loop around %s is split at the one iteration that keeps the others from being independent";
      case PACKED -> "the reduction along %s runs on packed operands, in register tiles of %s";
      case PARALLELIZED -> "the loop %s runs on threads";
      case HELD -> "the loop around %s keeps an element that it writes in a register";
    };
  }
}
