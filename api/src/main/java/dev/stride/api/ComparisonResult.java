package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What running two modules showed: the reply of {@code POST /v1/compare}, and {@code validation}
 * elsewhere.
 *
 * @param proved whether the verdict is {@code agreed} and every function was proved
 * @param pass the one at fault, in a validation that differs
 * @param diagnostics only in a reply of its own, like the metrics
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ComparisonResult(
    String verdict,
    @JsonSetter(nulls = Nulls.AS_EMPTY) boolean proved,
    int runs,
    @Nullable String reason,
    @Nullable String pass,
    List<FunctionResult> functions,
    List<String> onlyBefore,
    List<String> onlyAfter,
    @Nullable List<Diagnostic> diagnostics,
    @Nullable Metrics metrics) {

  /** Creates a result without a proof. */
  public ComparisonResult(
      String verdict,
      int runs,
      @Nullable String reason,
      @Nullable String pass,
      List<FunctionResult> functions,
      List<String> onlyBefore,
      List<String> onlyAfter,
      @Nullable List<Diagnostic> diagnostics,
      @Nullable Metrics metrics) {
    this(
        verdict, false, runs, reason, pass, functions, onlyBefore, onlyAfter, diagnostics, metrics);
  }

  /**
   * One function, or an exported symbol that is gone or has changed.
   *
   * @param proved whether a solver showed that no input differs
   * @param input the {@code arguments} and {@code buffers} that {@code POST /v1/run} takes
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record FunctionResult(
      String name,
      String verdict,
      @JsonSetter(nulls = Nulls.AS_EMPTY) boolean proved,
      int runs,
      Blocks blocks,
      @Nullable String reason,
      @Nullable Map<String, Object> input,
      @Nullable Integer line,
      @Nullable Integer column) {

    /** Creates a result without a proof. */
    public FunctionResult(
        String name,
        String verdict,
        int runs,
        Blocks blocks,
        @Nullable String reason,
        @Nullable Map<String, Object> input,
        @Nullable Integer line,
        @Nullable Integer column) {
      this(name, verdict, false, runs, blocks, reason, input, line, column);
    }
  }

  /**
   * How many of the original's blocks the runs that agreed have reached, and the first that they
   * have not.
   */
  public record Blocks(int covered, int total, List<String> missed) {}
}
