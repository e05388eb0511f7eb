package dev.stride.core.transform.polyhedral;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.codegen.llvm.CodeGeneration;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection.Filter;
import dev.stride.core.transform.print.PrintDependences;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs SCoP detection for a polyhedral pass, and reports rejected regions as remarks. */
final class DetectionRemarks {
  static final PassParameter.Switch UNPROFITABLE =
      new PassParameter.Switch(
          "process-unprofitable",
          "Takes every valid region, even if nothing is to be gained.",
          false);

  /** The parameters of the detection in either language. */
  static final List<PassParameter> PARAMETERS =
      List.of(UNPROFITABLE, PrintDependences.DISTINCT_ARGUMENTS);

  private final boolean requireGain;

  DetectionRemarks(PassArguments arguments) {
    this.requireGain = !arguments.get(UNPROFITABLE);
  }

  /** The SCoPs of a function, and its rejected regions. */
  record Found(List<ExtractedScop> scops, List<ScopDetection.Rejected> rejected) {}

  /** Runs the detection, and gives a remark for each rejected region that has a loop. */
  Found run(Operation function, PassContext context) {
    ScopDetection finder = detect(function, context, false);
    if (finder == null) {
      return new Found(List.of(), List.of());
    }
    Set<List<Object>> reported = new HashSet<>();
    for (ScopDetection.Rejected each : finder.rejected()) {
      RejectReason rejection = each.rejection();
      // Nested regions are often rejected for the same fault.
      if (!hasNoLoop(rejection) && reported.add(List.of(rejection.reason(), rejection.culprit()))) {
        report(each.entry(), each.exit(), LoopRemarks.Verdict.of(rejection), context);
      }
    }
    return new Found(finder.scops(), finder.rejected());
  }

  static boolean hasNoLoop(RejectReason rejection) {
    return rejection.reason() == RejectReason.Reason.UNPROFITABLE
        && rejection.arguments().contains("loop");
  }

  /**
   * Returns null, after a remark, for a function that has been regenerated before.
   *
   * @param skipsTrivial whether a region of trivial loops needs no model, if a gain is required
   */
  @Nullable ScopDetection detect(Operation function, PassContext context, boolean skipsTrivial) {
    if (FunctionHeader.of(function)
        .signature()
        .function()
        .list()
        .contains(CodeGeneration.OPTIMIZED)) {
      reportOptimized(function, context);
      return null;
    }
    Filter profitable = skipsTrivial ? Filter.NON_TRIVIAL : Filter.PROFITABLE;
    return new ScopDetection(function, context.analyses(), requireGain ? profitable : Filter.ALL);
  }

  static void reportOptimized(Operation function, PassContext context) {
    context.declined(function, "already-optimized", "this function has been regenerated before");
  }

  static void report(Block entry, Block exit, LoopRemarks.Verdict verdict, PassContext context) {
    context.declined(
        verdict.culprit(),
        verdict.code(),
        "the region from %s to %s is left alone: %s",
        entry,
        exit,
        verdict.words());
  }
}
