package dev.stride.api;

import java.util.List;
import java.util.Map;

/** A successful compilation. */
public record CompileResponse(
    String version,
    String language,
    String ir,
    String output,
    List<Diagnostic> diagnostics,
    List<AnalysisResult> analyses,
    List<Snapshot> snapshots,
    Metrics metrics) {

  /** What a printing pass found in one function. */
  public record AnalysisResult(String pass, String function, Map<String, Object> data) {}

  /** The IR after a pass that changed it. */
  public record Snapshot(String pass, String ir) {}
}
