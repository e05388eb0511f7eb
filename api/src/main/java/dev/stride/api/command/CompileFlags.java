package dev.stride.api.command;

import dev.stride.api.CompileRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What to do with each file, in the words of opt and mlir-opt. */
final class CompileFlags {
  private static final String DEFAULT_MARKER = "// -----";

  @Option(
      names = {"--passes", "-p", "--pass-pipeline"},
      paramLabel = "PIPELINE",
      description =
          "In the syntax of either tool. Only the last counts. A pass may also be a flag, and those add up: --cse, --canonicalize='top-down=false'.")
  List<String> passes = new ArrayList<>();

  @Option(names = "-S", description = "Write text, even to a file whose name ends in .bc.")
  boolean emitText;

  @Option(names = "--emit-bytecode", description = "Write MLIR's bytecode, through mlir-opt.")
  boolean emitBytecode;

  @Option(names = "--mtriple", paramLabel = "TRIPLE", description = "Set the target of LLVM IR.")
  @Nullable String triple;

  @Option(
      names = "--split-input-file",
      arity = "0..1",
      fallbackValue = DEFAULT_MARKER,
      paramLabel = "MARKER",
      description = "Compile each chunk of MLIR alone. Default marker: // -----.")
  String splitMarker = "";

  @Option(
      names = "--output-split-marker",
      paramLabel = "MARKER",
      description = "What stands between the results of chunks.")
  @Nullable String outputSplitMarker;

  @Option(names = "--mlir-print-op-generic", description = "Print MLIR in the generic form.")
  boolean generic;

  @Option(names = "--mlir-print-debuginfo", description = "Print MLIR with its locations.")
  boolean debugInfo;

  @Option(names = "--mlir-print-local-scope", description = "Print MLIR without aliases.")
  boolean localScope;

  @Option(names = "--verify-each", description = "Verify after every pass.")
  boolean verifyEach;

  @Option(
      names = "--verify-roundtrip",
      description = "Check that the input is the same when it is printed and read again.")
  boolean verifyRoundtrip;

  @Option(
      names = "--verify-diagnostics",
      arity = "0..1",
      fallbackValue = "all",
      paramLabel = "all|only-expected",
      description = "Check diagnostics against expected-error comments, by line and severity.")
  @Nullable String verifyDiagnostics;

  @Option(names = "--ignore-optnone", description = "Transform the functions of clang -O0 too.")
  boolean ignoreOptnone;

  @Option(
      names = "--validate",
      description = "Run the changed functions before and after, and compare.")
  boolean validate;

  @Mixin final RemarkFlags remarks = new RemarkFlags();
  @Mixin final InstrumentationFlags instrumentation = new InstrumentationFlags();
  @Mixin final IgnoredFlags ignored = new IgnoredFlags();

  /** Throws {@link IllegalArgumentException} for wrong usage. */
  void check() {
    ignored.check();
    remarks.check();
    instrumentation.check();
    if (!List.of("", "all", "only-expected").contains(Objects.toString(verifyDiagnostics, ""))) {
      throw new IllegalArgumentException("--verify-diagnostics takes 'all' or 'only-expected'");
    }
  }

  CompileRequest request(String name, Connection connection) {
    check();
    Map<String, Boolean> options = new HashMap<>();
    options.put("splitInputFile", !splitMarker.isEmpty());
    options.put("generic", generic);
    options.put("debugInfo", debugInfo);
    options.put("localScope", localScope);
    options.put("verifyEach", verifyEach);
    options.put("verifyRoundtrip", verifyRoundtrip);
    options.put("keepGoing", verifyDiagnostics != null);
    options.put("ignoreOptnone", ignoreOptnone);
    options.put("validate", validate);
    options.put("distinctMemrefs", connection.distinctMemrefs);
    Map<String, String> settings = new HashMap<>();
    settings.put("targetTriple", Objects.toString(triple, ""));
    settings.put("splitMarker", splitMarker);
    remarks.addTo(options, settings);
    instrumentation.addTo(options, settings);
    options.values().removeIf(isOn -> !isOn);
    settings.values().removeIf(String::isEmpty);
    if (outputSplitMarker != null) {
      settings.put("outputSplitMarker", outputSplitMarker);
    }
    return new CompileRequest(
        null,
        passes,
        connection.language,
        name,
        null,
        connection.timeoutMs,
        options,
        remarks.ofAllKinds(),
        settings);
  }
}
