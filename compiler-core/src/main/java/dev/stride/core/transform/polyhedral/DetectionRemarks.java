package dev.stride.core.transform.polyhedral;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.codegen.llvm.CodeGeneration;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.RejectReason;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import java.util.ArrayList;
import java.util.List;

/** Runs SCoP detection for a polyhedral pass, and reports each rejected region as a remark. */
final class DetectionRemarks {
  static final PassParameter.Switch UNPROFITABLE =
      new PassParameter.Switch(
          "process-unprofitable",
          "Takes every valid region, even if nothing is to be gained.",
          false);

  private final boolean requireGain;

  DetectionRemarks(PassArguments arguments) {
    this.requireGain = !arguments.get(UNPROFITABLE);
  }

  /** The SCoPs of a function, and its rejected regions. */
  record Found(List<ExtractedScop> scops, List<ScopDetection.Rejected> rejected) {}

  Found run(Operation function, PassContext context) {
    if (FunctionHeader.of(function)
        .signature()
        .function()
        .list()
        .contains(CodeGeneration.OPTIMIZED)) {
      context.declined(function, "already-optimized", "this function has been regenerated before");
      return new Found(List.of(), List.of());
    }
    ScopDetection finder = new ScopDetection(function, context.analyses(), requireGain);
    finder.rejected().forEach(rejected -> report(rejected, context));
    return new Found(finder.scops(), finder.rejected());
  }

  static void report(ScopDetection.Rejected rejected, PassContext context) {
    RejectReason rejection = rejected.rejection();
    List<Object> arguments = new ArrayList<>(List.of(rejected.entry(), rejected.exit()));
    arguments.addAll(rejection.arguments());
    context.declined(
        rejection.culprit(),
        rejection.reason().code(),
        "the region from %s to %s is left alone: " + rejection.format(),
        arguments.toArray());
  }
}
