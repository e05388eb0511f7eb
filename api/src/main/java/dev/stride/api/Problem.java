package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure, as RFC 9457 describes. Programs should test {@code type}, which is stable. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
    String type,
    String title,
    int status,
    String detail,
    List<Diagnostic> diagnostics,
    @Nullable ComparisonResult validation,
    @Nullable Metrics metrics) {

  /**
   * The diagnostics. A refusal that has none is given as an error, whose code is the end of its
   * type.
   */
  public List<Diagnostic> findings() {
    String code = type.substring(type.lastIndexOf(':') + 1);
    return diagnostics.isEmpty()
        ? List.of(new Diagnostic("error", code, detail, null, null, null, null))
        : diagnostics;
  }
}
