package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What running two modules showed: the reply of {@code POST /v1/compare}, and {@code validation}
 * elsewhere.
 *
 * @param pass the one at fault, in a validation that differs
 * @param diagnostics only in a reply of its own, like the metrics
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ComparisonResult(
    String verdict,
    int runs,
    @Nullable String reason,
    @Nullable String pass,
    List<FunctionResult> functions,
    List<String> onlyBefore,
    List<String> onlyAfter,
    @Nullable List<Diagnostic> diagnostics,
    @Nullable Metrics metrics) {
  /**
   * One function. The input has the {@code arguments} and {@code buffers} that {@code POST /v1/run}
   * takes.
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record FunctionResult(
      String name,
      String verdict,
      int runs,
      Blocks blocks,
      @Nullable String reason,
      @Nullable Map<String, Object> input,
      @Nullable Integer line,
      @Nullable Integer column) {}

  /**
   * How many of the original's blocks the runs that agreed have reached, and the first that they
   * have not.
   */
  public record Blocks(int covered, int total, List<String> missed) {}
}
