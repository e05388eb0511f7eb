package dev.stride.service.http;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.SourceText;
import dev.stride.service.StrideProperties;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a request to run or to compare, gathered from its query and its body and checked.
 */
final class ExecutionFields implements FieldSink {
  private final StrideProperties.Limits limits;
  private final List<String> known;

  /** Bytes from a form or a query, and anything from JSON. */
  private final Map<String, Object> values = new HashMap<>();

  ExecutionFields(StrideProperties.Limits limits, String... own) {
    this.limits = limits;
    this.known = Stream.concat(Stream.of(own), Stream.of("language", "timeoutMs")).toList();
  }

  @Override
  public void set(String field, byte[] value) {
    if (field.equals("ir") && !known.contains(field)) {
      throw RefusalException.badRequest(
          "send '"
              + known.get(0)
              + "' and '"
              + known.get(1)
              + "' as JSON or as a multipart form, with its Content-Type");
    }
    put(field, value);
  }

  @Override
  public void setFromJson(byte[] body) {
    if (!(JsonForm.readData(body, "the body") instanceof Map<?, ?> object)) {
      throw RefusalException.badRequest("a JSON body must be one object");
    }
    object.forEach((field, value) -> put(String.valueOf(field), value));
  }

  /** Null is as good as absent. */
  void put(String field, @Nullable Object value) {
    if (!known.contains(field)) {
      throw RefusalException.unknown("field", field, known);
    } else if (value != null && values.put(field, value) != null) {
      throw RefusalException.badRequest("'" + field + "' is given more than once");
    }
  }

  private byte[] bytes(String field) {
    Object value = values.get(field);
    if (value instanceof byte[] bytes) {
      return bytes;
    } else if (value instanceof String text) {
      return Utf8Fields.encode(field, text);
    }
    throw RefusalException.badRequest(
        value == null
            ? "the field '" + field + "' is missing"
            : "'" + field + "' must be a string");
  }

  String text(String field) {
    return Utf8Fields.decode(field, bytes(field));
  }

  /** A number or a truth value, as a query would spell it. */
  private String spelling(String field) {
    return values.get(field) instanceof byte[] ? text(field) : String.valueOf(values.get(field));
  }

  CompileJob module(String field) {
    Language language =
        values.containsKey("language") ? RequestFields.parseLanguage(text("language")) : null;
    return new CompileJob(
        new SourceText(bytes(field)), field, language, new Pipeline(List.of()), Set.of());
  }

  /** In a query or a form it is written as JSON. */
  List<?> list(String field) {
    Object value = values.getOrDefault(field, List.of());
    if (!((value instanceof String || value instanceof byte[]
            ? JsonForm.readData(bytes(field), "'" + field + "'")
            : value)
        instanceof List<?> list)) {
      throw RefusalException.badRequest("'" + field + "' must be an array");
    }
    return list;
  }

  boolean flag(String field) {
    return values.containsKey(field) && RequestFields.parseTruth(field, spelling(field));
  }

  Duration timeout() {
    return values.containsKey("timeoutMs")
        ? RequestFields.parseTimeout(spelling("timeoutMs"), limits)
        : limits.defaultTimeout();
  }
}
