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
    @Nullable Map<String, Boolean> options) {

  public static CompileRequest of(String ir, String passes) {
    return new CompileRequest(ir, List.of(passes), null, null, null, null, null);
  }
}
