package dev.stride.api.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags of opt and mlir-opt that change no result here. docs/flags.md says why. */
final class IgnoredFlags {
  /** Stride's one alias analysis stands for these. */
  private static final List<String> ALIAS_ANALYSES =
      List.of("default", "basic-aa", "tbaa", "scoped-noalias-aa", "globals-aa", "scev-aa");

  @Option(
      names = {
        "-f",
        "--allow-unregistered-dialect",
        "--color",
        "--disable-verify",
        "--mlir-disable-diagnostic-notes",
        "--mlir-disable-threading",
        "--mlir-pass-pipeline-local-reproducer",
        "--mlir-print-assume-verified",
        "--mlir-print-op-on-diagnostic",
        "--mlir-print-stacktrace-on-diagnostic",
        "--simplifycfg-require-and-preserve-domtree",
        "--verify-analysis-invalidation",
        "--verify-assumption-cache",
        "--verify-cfg-preserved",
        "--verify-dom-info",
        "--verify-loop-info",
        "--verify-loop-lcssa",
        "--verify-memoryssa",
        "--verify-region-info",
        "--verify-scev",
        "--verify-scev-strict"
      },
      hidden = true)
  boolean switches;

  @Option(
      names = {"--mlir-timing-display", "--mlir-pass-statistics-display"},
      hidden = true)
  String display = "";

  @Option(names = "--opaque-pointers", fallbackValue = "true", hidden = true)
  boolean opaquePointers = true;

  @Option(names = "--aa-pipeline", split = ",", hidden = true)
  List<String> aliasAnalyses = new ArrayList<>();

  /** Throws {@link IllegalArgumentException} for a value that would change the result. */
  void check() {
    if (!opaquePointers) {
      throw new IllegalArgumentException("pointers are always opaque, as in LLVM 17 and later");
    } else if (!ALIAS_ANALYSES.containsAll(aliasAnalyses)) {
      throw new IllegalArgumentException(
          "Stride's alias analysis cannot be turned off or replaced; -aa-pipeline takes "
              + String.join(", ", ALIAS_ANALYSES));
    }
  }
}
