package dev.stride.api.command;

import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to do with each file, in the words of opt and mlir-opt. */
final class CompileFlags {
  @Option(
      names = {"--passes", "-p", "--pass-pipeline"},
      paramLabel = "PIPELINE",
      description =
          "In the syntax of either tool. A pass may also be a flag: --cse, --canonicalize='top-down=false'.")
  List<String> passes = new ArrayList<>();

  @Option(names = "-S", description = "Write text, even to a file whose name ends in .bc.")
  boolean emitText;

  @Option(names = "--emit-bytecode", description = "Write MLIR's bytecode, through mlir-opt.")
  boolean emitBytecode;

  @Option(
      names = {"-f", "--allow-unregistered-dialect"},
      description = "Always so: unknown dialects are kept.")
  boolean ignored;

  @Option(names = "--split-input-file", description = "Compile each // ----- chunk of MLIR alone.")
  boolean splitInputFile;

  @Option(names = "--mlir-print-op-generic", description = "Print MLIR in the generic form.")
  boolean generic;

  @Option(names = "--mlir-print-debuginfo", description = "Print MLIR with its locations.")
  boolean debugInfo;

  @Option(names = "--verify-each", description = "Verify after every pass.")
  boolean verifyEach;

  @Option(
      names = {"--print-changed", "--mlir-print-ir-after-change"},
      description = "Print the IR after each pass that changed it, to standard error.")
  boolean snapshots;

  @Option(names = "--ignore-optnone", description = "Transform the functions of clang -O0 too.")
  boolean ignoreOptnone;

  @Option(names = "--remarks", description = "Say why each candidate was or was not rewritten.")
  boolean remarks;

  @Option(
      names = "--pass-remarks",
      paramLabel = "PATTERN",
      description = "Give the remarks of just the passes that match, such as 'polly-opt|licm'.")
  @Nullable String passRemarks;

  @Option(
      names = "--validate",
      description = "Run the changed functions before and after, and compare.")
  boolean validate;

  @Option(
      names = "--fail-on-remark",
      paramLabel = "CODE",
      split = ",",
      description = "Fail if a remark or a warning has this code.")
  Set<String> forbidden = new LinkedHashSet<>();

  CompileRequest request(String name, Connection connection) {
    Map<String, Boolean> options =
        new HashMap<>(
            Map.of(
                "splitInputFile", splitInputFile,
                "generic", generic,
                "debugInfo", debugInfo,
                "verifyEach", verifyEach,
                "snapshots", snapshots,
                "ignoreOptnone", ignoreOptnone,
                "remarks", remarks || !forbidden.isEmpty(),
                "validate", validate));
    if (connection.distinctMemrefs) {
      options.put("distinctMemrefs", true);
    }
    return new CompileRequest(
        null, passes, connection.language, name, null, connection.timeoutMs, options, passRemarks);
  }

  /** The diagnostics that the user has asked for. Those with a forbidden code become errors. */
  List<Diagnostic> select(CompileResponse response) {
    List<Diagnostic> selected = new ArrayList<>();
    Set<String> unseen = new LinkedHashSet<>(forbidden);
    for (Diagnostic each : response.diagnostics()) {
      if (forbidden.contains(each.code())) {
        unseen.remove(each.code());
        selected.add(
            new Diagnostic(
                "error",
                each.code(),
                each.message(),
                each.pass(),
                each.line(),
                each.column(),
                each.source()));
      } else if (remarks || passRemarks != null || !each.severity().equals("remark")) {
        selected.add(each);
      }
    }
    // A reply holds only so many remarks, or those of some passes, but the counts are complete.
    boolean isCut =
        passRemarks != null
            || response.diagnostics().stream()
                .anyMatch(each -> each.code().equals("too-many-diagnostics"));
    for (String code : isCut ? unseen : Set.<String>of()) {
      if (response.metrics().passes().stream()
          .anyMatch(
              run ->
                  run.declined().containsKey(code) || run.counters().getOrDefault(code, 0) > 0)) {
        selected.add(
            Outcome.error(code, "a remark with this code is among those that were left out"));
      }
    }
    return selected;
  }
}
