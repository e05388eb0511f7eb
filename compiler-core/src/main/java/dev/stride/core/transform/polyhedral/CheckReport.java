package dev.stride.core.transform.polyhedral;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.debug.SourceLocations;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.codegen.llvm.CheckCounters;
import dev.stride.core.polyhedral.codegen.llvm.CheckObserver;
import dev.stride.core.polyhedral.codegen.llvm.IntrinsicCalls;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.support.SourceLocation;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Words the report that a program prints at exit under {@code report-checks}.
 *
 * <pre>
 * stride: k.c: 'scale', region at '%for.cond' (k.c:3): check ran 5, passed 3
 * stride:   2 failed first: no aliasing ('%a', '%b'), for the 'store' (k.c:5)
 * </pre>
 */
final class CheckReport {
  static final PassParameter.Switch PARAMETER =
      new PassParameter.Switch(
          "report-checks",
          "Makes the program print at exit how often each run-time check passed, and which assumption failed.",
          false);

  private final IntrinsicCalls intrinsics;
  private boolean isPending;
  private @Nullable CheckCounters counters;

  CheckReport(PassArguments arguments, IntrinsicCalls intrinsics) {
    this.intrinsics = intrinsics;
    this.isPending = arguments.get(PARAMETER);
  }

  /** Returns the observer for a region's check. Call it before the function is edited. */
  CheckObserver observerOf(ScopRegion region, PassContext context) {
    Operation function = region.context().function();
    if (isPending) {
      isPending = false;
      counters = start(function, context);
    }
    if (counters == null) {
      return CheckObserver.NONE;
    }
    return counters.counting(titleOf(region, context), each -> labelOf(each, context));
  }

  /** Warns once that MLIR gets no report. */
  void refuse(StructuredScop scop, PassContext context) {
    if (isPending) {
      isPending = false;
      context.warn(
          scop.entry(),
          "no-check-report",
          "this module cannot report its checks, since only LLVM IR can print at exit");
    }
  }

  private @Nullable CheckCounters start(Operation function, PassContext context) {
    CheckCounters made = new CheckCounters(function.block(), context.ir(), intrinsics);
    String obstacle = made.obstacle();
    if (obstacle != null) {
      context.warn(
          function, "no-check-report", "this module cannot report its checks, since %s", obstacle);
    }
    return obstacle == null ? made : null;
  }

  private static String titleOf(ScopRegion region, PassContext context) {
    Operation function = region.context().function();
    Notation notation = context.notation();
    Block first = region.loops().stream().map(Loop::header).findFirst().orElse(region.entry());
    Phrase place =
        placeOf(LoopHints.of(function, context).around(first), first.terminator(), context);
    String file = ModuleContents.of(function).target().sourceFile();
    // The notation would abbreviate a mangled name, which could then not be demangled.
    return (file == null ? "" : Escapes.decode(file) + ": ")
        + ("'" + notation.functionName(function) + "'")
        + notation.format(", region at %s%s", region.entry(), place);
  }

  private static String labelOf(CheckObserver.Conjunct conjunct, PassContext context) {
    Operation origin = conjunct.origin();
    Phrase place = placeOf(SourceLocations.inUserCode(origin.loc()), origin, context);
    return context.notation().format("%s, for the %s%s", conjunct.words().get(), origin, place);
  }

  private static Phrase placeOf(
      @Nullable SourceLocation source, Operation op, PassContext context) {
    Map<String, Object> posted = new HashMap<>();
    context.putLine(posted, op);
    Object line = posted.get("line");
    return (source != null || line == null)
        ? LoopHints.inParentheses(source)
        : Phrase.of(" (line %s of the IR)", line);
  }

  void finish(IrModule module) {
    if (counters != null) {
      counters.finish(module);
    }
  }
}
