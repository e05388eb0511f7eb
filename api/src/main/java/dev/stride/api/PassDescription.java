package dev.stride.api;

import java.util.List;

/** An entry of {@code GET /v1/passes}. */
public record PassDescription(
    String name,
    String description,
    List<String> languages,
    List<Parameter> parameters,
    List<String> counters) {

  /** A setting of a pass; {@code type} is {@code boolean}, {@code integer} or {@code string}. */
  public record Parameter(String name, String description, String type, Object defaultValue) {}
}
