package dev.stride.api.command;

import dev.stride.api.CompileResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that show what the passes did, on standard error: IR dumps, counters and times. */
final class InstrumentationFlags {
  @Option(
      names = {"--print-before", "--mlir-print-ir-before"},
      paramLabel = "PASS",
      split = ",",
      description = "Print the IR before these passes.")
  List<String> before = new ArrayList<>();

  @Option(
      names = {"--print-after", "--mlir-print-ir-after"},
      paramLabel = "PASS",
      split = ",",
      description = "Print the IR after these passes.")
  List<String> after = new ArrayList<>();

  @Option(
      names = {"--print-before-all", "--mlir-print-ir-before-all"},
      description = "Print the IR before each pass.")
  boolean beforeAll;

  @Option(
      names = {"--print-after-all", "--mlir-print-ir-after-all"},
      description = "Print the IR after each pass.")
  boolean afterAll;

  @Option(
      names = {"--print-changed", "--mlir-print-ir-after-change"},
      arity = "0..1",
      fallbackValue = "quiet",
      paramLabel = "quiet",
      description = "Print the IR only after passes that changed it.")
  @Nullable String changed;

  @Option(
      names = {"--print-module-scope", "--mlir-print-ir-module-scope"},
      description = "Print the whole module there, not each function.")
  boolean moduleScope;

  @Option(
      names = "--filter-print-funcs",
      paramLabel = "NAME",
      split = ",",
      description = "Print only these functions of LLVM IR there.")
  List<String> functions = new ArrayList<>();

  @Option(
      names = {"--stats", "--mlir-pass-statistics"},
      description = "Print the counters of the passes.")
  boolean statistics;

  @Option(
      names = {"--time-passes", "--mlir-timing"},
      description = "Print the time that each pass took in the service.")
  boolean timing;

  void check() {
    if (changed != null && !List.of("", "quiet").contains(changed)) {
      throw new IllegalArgumentException(
          "--print-changed takes only 'quiet'; for a diff, use diff on the results of two runs");
    }
  }

  void addTo(Map<String, Boolean> options, Map<String, String> settings) {
    // Without a choice of passes or functions, the option alone gives the module after each change.
    boolean filtersChanges = changed != null && after.isEmpty() && !functions.isEmpty();
    options.put("snapshots", changed != null);
    options.put("printModuleScope", moduleScope);
    settings.put("printBefore", beforeAll ? "*" : String.join(",", before));
    settings.put("printAfter", afterAll || filtersChanges ? "*" : String.join(",", after));
    settings.put("filterPrintFuncs", String.join(",", functions));
  }

  /** Returns the reports that the flags ask for. */
  String reportsOn(CompileResponse response) {
    PassReports reports = PassReports.of(response);
    return (statistics ? reports.statistics() : "") + (timing ? reports.timing() : "");
  }
}
