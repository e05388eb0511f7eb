package dev.stride.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of {@code GET /v1/passes}. */
public record PassDescription(
    String name,
    String description,
    List<String> languages,
    List<Parameter> parameters,
    List<String> counters) {

  /**
   * A setting of a pass.
   *
   * @param type {@code boolean}, {@code integer} or {@code string}
   * @param choices the values that a string may have
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Parameter(
      String name,
      String description,
      String type,
      Object defaultValue,
      @Nullable List<String> choices) {}
}
