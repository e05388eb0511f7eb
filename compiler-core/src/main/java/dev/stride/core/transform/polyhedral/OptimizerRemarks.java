package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.DetectionContext;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.Targets;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.TargetInfo;
import dev.stride.core.polyhedral.schedule.AppliedTransform;
import dev.stride.core.polyhedral.schedule.BlockingDependences;
import dev.stride.core.polyhedral.schedule.ScheduleOptimizer;
import dev.stride.core.polyhedral.schedule.SchedulerOptions;
import dev.stride.core.polyhedral.schedule.TrivialLoops;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.transform.print.PrintDependences;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the schedule optimiser with a pass's parameters, and reports what it could not do. */
final class OptimizerRemarks {
  private static final PassParameter.Count TILE_SIZE =
      new PassParameter.Count(
          "tile-size",
          "The iterations of a tile. Innermost loops and strips get multiples of it.",
          64,
          2,
          4096);

  private static final PassParameter.Count MIN_ITERATIONS =
      new PassParameter.Count(
          "min-iterations",
          "The iterations that a nest needs at run time for the new code to run. With 0, it and its threads always do.",
          512,
          0,
          1 << 20);
  private static final PassParameter.Count L1_CACHE =
      new PassParameter.Count(
          "l1-cache-size", "The first data cache of a core, in KiB.", 32, 1, 1 << 12);
  private static final PassParameter.Count L2_CACHE =
      new PassParameter.Count(
          "l2-cache-size", "The second cache of a core, in KiB.", 512, 1, 1 << 18);
  private static final PassParameter.Switch PARALLEL =
      new PassParameter.Switch(
          "parallel",
          "Runs loops on threads. LLVM IR must then be linked with -lgomp or -fopenmp, and MLIR gets parallel loops.",
          false);

  private static final PassParameter.Count VECTOR_WIDTH =
      new PassParameter.Count(
          "vector-width",
          "The bits of a vector in MLIR, which names no target. With 0, neither MLIR nor LLVM IR gets vector operations.",
          256,
          0,
          2048);

  static final List<PassParameter> PARAMETERS =
      Stream.<PassParameter>concat(
              Stream.of(
                  DetectionRemarks.UNPROFITABLE,
                  PrintDependences.DISTINCT_ARGUMENTS,
                  TILE_SIZE,
                  MIN_ITERATIONS,
                  L1_CACHE,
                  L2_CACHE,
                  VECTOR_WIDTH,
                  PARALLEL),
              Stream.of(SchedulerOptions.Step.values()).map(OptimizerRemarks::switchOf))
          .toList();

  private final PassArguments arguments;
  private @Nullable Targets targets;

  OptimizerRemarks(PassArguments arguments) {
    this.arguments = arguments;
  }

  private SchedulerOptions optionsFor(
      TargetInfo target, boolean isParallel, Set<SchedulerOptions.Step> impossible) {
    return new SchedulerOptions(
        Stream.of(SchedulerOptions.Step.values())
            .filter(step -> arguments.get(switchOf(step)) && !impossible.contains(step))
            .collect(Collectors.toSet()),
        arguments.get(TILE_SIZE),
        !arguments.get(DetectionRemarks.UNPROFITABLE),
        arguments.get(MIN_ITERATIONS),
        isParallel,
        new SchedulerOptions.Caches(arguments.get(L1_CACHE) << 10, arguments.get(L2_CACHE) << 10),
        target);
  }

  /** Returns the bytes of a vector in MLIR, as a power of two, or 0. */
  int vectorBytes() {
    return Integer.highestOneBit(arguments.get(VECTOR_WIDTH) / Byte.SIZE);
  }

  boolean asksForThreads() {
    return arguments.get(PARALLEL);
  }

  private static PassParameter.Switch switchOf(SchedulerOptions.Step step) {
    String description =
        switch (step) {
          case SCALARS -> "Removes the dependences of scalars, and keeps elements in registers.";
          case DISTRIBUTE -> "Gives statements loops of their own.";
          case PERMUTE -> "Reorders loops for short strides and vectorisation.";
          case JAM -> "Unrolls outer loops into the innermost.";
          case TILE -> "Tiles nests that reuse data.";
          case SKEW -> "Skews loops so that they can be tiled or jammed.";
          case FUSE -> "Fuses neighbouring nests that share data.";
          case SPLIT ->
              "Splits an innermost loop at the one iteration that keeps it from being vectorised.";
          case PACK ->
              "Gives contractions packed operands and register tiles, with scratch memory from malloc.";
          case ANNOTATE ->
              "Tells the back end of separate arrays and independent iterations, as metadata.";
        };
    return new PassParameter.Switch(step.name().toLowerCase(Locale.ROOT), description, true);
  }

  boolean annotates() {
    return arguments.get(switchOf(SchedulerOptions.Step.ANNOTATE));
  }

  /** A SCoP with its scalars as the optimiser has seen them, and its new loops. */
  record Optimized<S>(S scop, ScheduleOptimizer.Result schedule) {}

  /**
   * Returns null if the region is to be left alone, and then gives {@code onDecline} the reasons,
   * of which the last holds for the whole region.
   */
  @Nullable Optimized<ExtractedScop> run(
      ExtractedScop scop, PassContext context, Consumer<List<LoopRemarks.Verdict>> onDecline) {
    DetectionContext detection = scop.region().context();
    if (targets == null) {
      targets = new Targets(detection.function(), detection.budget());
    }
    TargetInfo target = targets.of(detection);
    SchedulerOptions options =
        optionsFor(
            vectorBytes() == 0 ? target.withScalarKernels() : target, asksForThreads(), Set.of());
    if (options.isParallel() && !options.target().hasThreads()) {
      context.warn(
          scop.entry(),
          "no-threads",
          "this region stays on one thread, since it cannot call the OpenMP library");
    }
    return run(
        scop,
        options,
        context,
        onDecline,
        op -> LoopHints.of(detection.function(), context).around(op.block()));
  }

  /** Does the same for MLIR. A region that has parallel loops gets some again. */
  @Nullable Optimized<StructuredScop> run(StructuredScop scop, PassContext context) {
    return run(
        scop,
        context,
        verdicts -> verdicts.forEach(each -> NestRemarks.report(scop.entry(), each, context)));
  }

  @Nullable Optimized<StructuredScop> run(
      StructuredScop scop, PassContext context, Consumer<List<LoopRemarks.Verdict>> onDecline) {
    boolean isHost = !StructuredScop.isOnDevice(scop.entry());
    int bytes = vectorBytes();
    TargetInfo target =
        new TargetInfo(
            Math.max(bytes, Long.BYTES), bytes, bytes > 32 ? 32 : 16, false, isHost, true);
    SchedulerOptions options =
        optionsFor(
            target,
            asksForThreads() || scop.hasParallelLoops(),
            isHost ? Set.of() : Set.of(SchedulerOptions.Step.PACK));
    return run(scop, options, context, onDecline, context.notation()::sourceOf);
  }

  private <S extends SourceScop<S>> @Nullable Optimized<S> run(
      S scop,
      SchedulerOptions options,
      PassContext context,
      Consumer<List<LoopRemarks.Verdict>> onDecline,
      Function<Operation, @Nullable SourceLocation> locations) {
    if (options.requireGain() && !options.isParallel() && TrivialLoops.areAllOf(scop.model())) {
      onDecline.accept(List.of(noGain(scop.entry())));
      return null;
    }
    try {
      Optimized<S> result = optimize(scop, options, context.ir().budget());
      List<LoopRemarks.Verdict> verdicts = new ArrayList<>();
      result.schedule.blockers().forEach(blocker -> verdicts.add(explain(blocker, scop)));
      if (gains(result.schedule) || !options.requireGain()) {
        verdicts.forEach(
            each ->
                context.declinedAt(
                    each.culprit(),
                    () -> locations.apply(each.culprit()),
                    each.code(),
                    "%s",
                    each.words()));
        return result;
      }
      verdicts.add(noGain(scop.entry()));
      onDecline.accept(verdicts);
    } catch (RejectReason rejection) {
      onDecline.accept(List.of(LoopRemarks.Verdict.of(rejection)));
    }
    return null;
  }

  static LoopRemarks.Verdict noGain(Operation entry) {
    return new LoopRemarks.Verdict(
        "no-gain", entry, Phrase.of("no legal order promises to be faster"), false);
  }

  /** Parallel loops alone are no gain where they only keep those of the source. */
  private boolean gains(ScheduleOptimizer.Result result) {
    return result.gains()
        && (asksForThreads()
            || !Lists.all(
                result.transforms(), each -> each.kind() == AppliedTransform.Kind.PARALLELIZED));
  }

  private static <S extends SourceScop<S>> Optimized<S> optimize(
      S original, SchedulerOptions options, Budget budget) {
    long allowance = ScheduleOptimizer.allowance(original.model());
    WorkLimit steps = new WorkLimit(budget, allowance);
    try {
      S scop =
          options.allows(SchedulerOptions.Step.SCALARS)
              ? original.withSimplifiedScalars(steps)
              : original;
      ScheduleOptimizer.Result result = ScheduleOptimizer.run(scop.model(), options, steps);
      if (result == null) {
        throw new RejectReason(
            RejectReason.Reason.ILLEGAL_ORDER,
            original.entry(),
            "the order that was found fails the exact test, which is a fault of Stride");
      }
      return new Optimized<>(scop, result);
    } catch (WorkLimit.Exhausted exhausted) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          original.entry(),
          "finding its new order takes over %s steps",
          allowance);
    } catch (AstBuilder.CounterOverflow overflow) {
      throw RejectReason.ofOverflow(
          original.anchorOf(overflow.statement), original.placeOf(overflow.statement));
    }
  }

  private static LoopRemarks.Verdict explain(
      BlockingDependences.Blocker blocker, SourceScop<?> scop) {
    ScopDependence dependence = blocker.dependence();
    String missed =
        switch (blocker.goal()) {
          case INTERCHANGE -> "the loop %s would be better as the innermost";
          case TILING -> "the nest from %s would gain from tiling";
          case THREADS -> "the loop %s could run on threads";
          case FUSION -> "the loop %s would gain from fusion with the one before";
        };
    Origin loop = blocker.loop().origin();
    Phrase words =
        Phrase.of(
            missed + ", but the %s dependence on %s from %s to %s prevents that",
            scop.placeOf(loop),
            dependence.kind(),
            scop.valueOf(dependence.storage()),
            scop.placeOf(dependence.source()),
            scop.placeOf(dependence.target()));
    return new LoopRemarks.Verdict("dependence", scop.anchorOf(loop), words, false);
  }
}
