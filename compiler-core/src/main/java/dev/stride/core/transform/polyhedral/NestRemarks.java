package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.polyhedral.codegen.mlir.NestGeneration;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.mlir.NestDetection;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.transform.print.PrintDependences;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs SCoP detection on MLIR for a polyhedral pass, and says why each other nest is left alone.
 */
final class NestRemarks {
  private final boolean requireGain;
  private final boolean distinctArguments;

  NestRemarks(PassArguments arguments) {
    this.requireGain = !arguments.get(DetectionRemarks.UNPROFITABLE);
    this.distinctArguments = arguments.get(PrintDependences.DISTINCT_ARGUMENTS);
  }

  /** The SCoPs of a function, and its rejected nests. */
  record Found(List<StructuredScop> scops, List<NestDetection.Rejected> rejected) {}

  Found run(Operation function, PassContext context) {
    if (NestGeneration.isOptimized(function)) {
      DetectionRemarks.reportOptimized(function, context);
      return new Found(List.of(), List.of());
    }
    NestDetection found = new NestDetection(function, distinctArguments, requireGain);
    Set<List<Object>> reported = new HashSet<>();
    for (NestDetection.Rejected each : found.rejected()) {
      RejectReason rejection = each.rejection();
      // The loops of a nest are often rejected for the same fault.
      if (reported.add(List.of(rejection.reason(), rejection.culprit()))) {
        report(
            each.nest(),
            new LoopRemarks.Verdict(
                rejection.reason().code(), rejection.culprit(), rejection.words(), true),
            context);
      }
    }
    return new Found(found.scops(), found.rejected());
  }

  static void report(Operation nest, LoopRemarks.Verdict verdict, PassContext context) {
    context.declined(
        verdict.culprit(),
        verdict.code(),
        "the nest from %s is left alone: %s",
        StructuredScop.placeOf(nest),
        verdict.words());
  }

  static void reportRegenerated(StructuredScop scop, PassContext context) {
    context.applied(
        scop.entry(),
        "regenerated",
        "the region that starts with %s is regenerated",
        StructuredScop.placeOf(scop.entry()));
    context.count(PollyCodegen.REGIONS, 1);
  }
}
