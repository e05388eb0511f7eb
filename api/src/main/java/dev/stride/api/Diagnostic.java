package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** An error, warning or remark. Lines and columns count from 1 in the posted text. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Diagnostic(
    String severity,
    String code,
    String message,
    @Nullable String pass,
    @Nullable Integer line,
    @Nullable Integer column,
    @Nullable Source source) {

  /** The place in the program that the IR was made from. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Source(String file, @Nullable Integer line, @Nullable Integer column) {}
}
