package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON form of {@code POST /v1/compile}. A field that is null takes its default. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CompileRequest(
    @Nullable String ir,
    @Nullable List<String> passes,
    @Nullable String language,
    @Nullable String name,
    @Nullable String printFunction,
    @Nullable Long timeoutMs,
    @Nullable Map<String, Boolean> options,
    @Nullable String passRemarks,
    @Nullable Map<String, String> settings) {

  /** Creates a request that has no settings. */
  public CompileRequest(
      @Nullable String ir,
      @Nullable List<String> passes,
      @Nullable String language,
      @Nullable String name,
      @Nullable String printFunction,
      @Nullable Long timeoutMs,
      @Nullable Map<String, Boolean> options,
      @Nullable String passRemarks) {
    this(ir, passes, language, name, printFunction, timeoutMs, options, passRemarks, null);
  }

  /** Creates a request that does not choose remarks by pass. */
  public CompileRequest(
      @Nullable String ir,
      @Nullable List<String> passes,
      @Nullable String language,
      @Nullable String name,
      @Nullable String printFunction,
      @Nullable Long timeoutMs,
      @Nullable Map<String, Boolean> options) {
    this(ir, passes, language, name, printFunction, timeoutMs, options, null);
  }

  /** Returns this request with the remarks of just the passes that match a pattern. */
  public CompileRequest withPassRemarks(String pattern) {
    return new CompileRequest(
        ir, passes, language, name, printFunction, timeoutMs, options, pattern, settings);
  }

  public static CompileRequest of(String ir, String passes) {
    return new CompileRequest(ir, List.of(passes), null, null, null, null, null);
  }
}
