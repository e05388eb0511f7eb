package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A successful compilation. */
public record CompileResponse(
    String version,
    String language,
    String ir,
    String output,
    List<Diagnostic> diagnostics,
    List<AnalysisResult> analyses,
    List<Snapshot> snapshots,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ComparisonResult validation,
    Metrics metrics) {

  /**
   * What a printing pass found in one function, which starts in {@code line} of the posted text.
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record AnalysisResult(
      String pass, String function, @Nullable Integer line, Map<String, Object> data) {}

  /**
   * The IR after a pass, or before it.
   *
   * @param function the one function of LLVM IR that it shows, or null
   * @param before true before the pass, and else null
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Snapshot(
      String pass, String ir, @Nullable String function, @Nullable Boolean before) {
    /** Creates a snapshot of the whole module after a pass. */
    public Snapshot(String pass, String ir) {
      this(pass, ir, null, null);
    }
  }
}
