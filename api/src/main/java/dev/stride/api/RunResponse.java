package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code POST /v1/run} saw. Values and buffers are plain JSON.
 *
 * @param detail how the run ended, in words
 * @param trace the first accesses, if they were asked for
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunResponse(
    String version,
    String language,
    String outcome,
    String detail,
    List<@Nullable Object> results,
    @JsonInclude(content = JsonInclude.Include.ALWAYS) List<Map<String, @Nullable Object>> buffers,
    String output,
    String errorOutput,
    long steps,
    @Nullable Trace trace,
    List<Diagnostic> diagnostics,
    Metrics metrics) {
  /** The first of {@code count} accesses. */
  public record Trace(long count, List<MemoryAccess> accesses) {}

  /** One read or write, and the line of the operation that made it. */
  public record MemoryAccess(String kind, String buffer, long offset, long size, int line) {}
}
