package dev.stride.api.command;

import dev.stride.api.CompileResponse;
import dev.stride.api.Metrics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes IR dumps, counters and times in the shapes of opt for LLVM IR, and else of mlir-opt. */
record PassReports(CompileResponse response, boolean isMlir) {
  private static final String RULE = "===" + "-".repeat(73) + "===\n";

  /** The tools name a pass by its class, and people's FileCheck lines match that. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("mem2reg", "PromotePass"),
          Map.entry("sroa", "SROAPass"),
          Map.entry("dce", "DCEPass"),
          Map.entry("early-cse", "EarlyCSEPass"),
          Map.entry("instsimplify", "InstSimplifyPass"),
          Map.entry("simplifycfg", "SimplifyCFGPass"),
          Map.entry("loop-simplify", "LoopSimplifyPass"),
          Map.entry("lcssa", "LCSSAPass"),
          Map.entry("licm", "LICMPass"),
          Map.entry("indvars", "IndVarSimplifyPass"),
          Map.entry("loop-unroll-full", "LoopFullUnrollPass"),
          Map.entry("canonicalize", "Canonicalizer"),
          Map.entry("cse", "CSE"),
          Map.entry("loop-invariant-code-motion", "LoopInvariantCodeMotion"),
          Map.entry("symbol-dce", "SymbolDCE"),
          Map.entry("convert-linalg-to-loops", "ConvertLinalgToLoopsPass"),
          Map.entry("convert-linalg-to-affine-loops", "ConvertLinalgToAffineLoopsPass"),
          Map.entry("affine-parallelize", "AffineParallelize"),
          Map.entry("lower-affine", "LowerAffinePass"));

  static PassReports of(CompileResponse response) {
    return new PassReports(response, response.language().equals("mlir"));
  }

  private static String classOf(String pass) {
    return CLASSES.getOrDefault(pass, pass);
  }

  String dumps() {
    return response.snapshots().stream().map(this::dump).collect(Collectors.joining());
  }

  private String dump(CompileResponse.Snapshot snapshot) {
    String title =
        "IR Dump "
            + (Boolean.TRUE.equals(snapshot.before()) ? "Before " : "After ")
            + classOf(snapshot.pass());
    if (isMlir) {
      return "// -----// "
          + title
          + " ("
          + snapshot.pass()
          + ") //----- //\n"
          + snapshot.ir()
          + "\n";
    }
    String scope = snapshot.function() == null ? "[module]" : snapshot.function();
    return Terminal.line("; *** " + title + " on " + scope + " ***") + snapshot.ir();
  }

  String statistics() {
    return isMlir ? mlirStatistics() : llvmStatistics();
  }

  /** As in opt, each counter is summed over the runs of its pass, and left out if it is 0. */
  private String llvmStatistics() {
    Map<String, Long> sums = new TreeMap<>();
    int width =
        response.metrics().passes().stream().mapToInt(run -> run.name().length()).max().orElse(1);
    for (Metrics.PassMetrics run : response.metrics().passes()) {
      String pass = run.name() + " ".repeat(width - run.name().length());
      run.counters()
          .forEach((name, count) -> sums.merge(pass + " - " + name, (long) count, Long::sum));
    }
    sums.values().removeIf(sum -> sum == 0);
    int digits = sums.values().stream().mapToInt(sum -> sum.toString().length()).max().orElse(1);
    StringBuilder text = new StringBuilder(heading("... Statistics Collected ...")).append('\n');
    sums.forEach((name, sum) -> text.append(format("%" + digits + "d %s\n", sum, name)));
    return text.append('\n').toString();
  }

  private String mlirStatistics() {
    StringBuilder text = new StringBuilder(heading("... Pass statistics report ..."));
    for (Metrics.PassMetrics run : response.metrics().passes()) {
      text.append(classOf(run.name())).append('\n');
      new TreeMap<>(run.counters())
          .forEach((name, count) -> text.append(format("  (S) %d %s\n", count, name)));
    }
    return text.append('\n').toString();
  }

  String timing() {
    Metrics metrics = response.metrics();
    List<Metrics.PassMetrics> runs = metrics.passes();
    long passes = runs.stream().mapToLong(Metrics.PassMetrics::micros).sum();
    long total = passes + metrics.verifyMicros();
    total += isMlir ? metrics.parseMicros() + metrics.printMicros() : 0;
    StringBuilder text =
        new StringBuilder(
            heading(isMlir ? "... Execution time report ..." : "Pass execution timing report"));
    text.append(format("  Total Execution Time: %.4f seconds", total / 1e6));
    text.append(
        isMlir
            ? "\n\n  ----Wall Time----  ----Name----\n"
                + row(metrics.parseMicros(), total, "Parser")
            : format(" (%.4f wall clock)\n\n   ---Wall Time---  --- Name ---\n", total / 1e6));
    for (Metrics.PassMetrics run : runs) {
      text.append(row(run.micros(), total, classOf(run.name())));
    }
    text.append(row(metrics.verifyMicros(), total, isMlir ? "Verifier" : "VerifierPass"));
    text.append(isMlir ? row(metrics.printMicros(), total, "Output") : "");
    return text.append(row(total, total, "Total")).append(isMlir ? "" : "\n").toString();
  }

  private String row(long micros, long total, String name) {
    double percent = 100.0 * micros / Math.max(1, total);
    return format("%s%9.4f (%5.1f%%)  %s\n", isMlir ? " " : "", micros / 1e6, percent, name);
  }

  private static String heading(String title) {
    return RULE + " ".repeat((80 - title.length()) / 2) + title + "\n" + RULE;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }
}
