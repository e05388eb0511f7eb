package dev.stride.service.http;

import dev.stride.api.CompileRequest;
import dev.stride.core.support.Spelling;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Reads a body of type {@code application/json}. */
final class JsonForm {
  /** How many times its size a body takes up while a long string in it is decoded. */
  static final int COPIES = 7;

  private static final ObjectReader READER = mapper(1 << 16).readerFor(CompileRequest.class);

  /** Arguments and buffers take a token for each number. */
  private static final ObjectReader DATA_READER = mapper(1 << 20).readerFor(Object.class);

  private JsonForm() {}

  /** Strings need no limit of their own, since the body has one. */
  private static JsonMapper mapper(int mostTokens) {
    return JsonMapper.builder(
            JsonFactory.builder()
                .streamReadConstraints(
                    StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxTokenCount(mostTokens)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build())
        .enable(
            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
            DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
            DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .build();
  }

  /** As maps, lists, strings, numbers and truth values. */
  static @Nullable Object readData(byte[] json, String what) {
    try {
      return DATA_READER.readValue(json);
    } catch (JacksonException malformed) {
      throw notJson(what, malformed);
    }
  }

  static void read(byte[] body, RequestFields fields) {
    CompileRequest request = parse(body);
    setIfPresent(fields, "ir", request.ir());
    setIfPresent(fields, "language", request.language());
    setIfPresent(fields, "name", request.name());
    setIfPresent(fields, "printFunction", request.printFunction());
    setIfPresent(fields, "passRemarks", request.passRemarks());
    setIfPresent(fields, "timeoutMs", request.timeoutMs());
    if (request.passes() != null) {
      request.passes().forEach(pipeline -> fields.set("passes", String.valueOf(pipeline)));
    }
    if (request.options() != null) {
      request.options().forEach((option, value) -> fields.setOption(option, String.valueOf(value)));
    }
    if (request.settings() != null) {
      request
          .settings()
          .forEach((setting, value) -> fields.setSetting(setting, String.valueOf(value)));
    }
  }

  private static void setIfPresent(RequestFields fields, String field, @Nullable Object value) {
    if (value != null) {
      fields.set(field, value.toString());
    }
  }

  private static CompileRequest parse(byte[] body) {
    try {
      CompileRequest request = READER.readValue(body);
      if (request == null) {
        throw notAnObject();
      }
      return request;
    } catch (UnrecognizedPropertyException unknown) {
      throw unknownField(unknown.getPropertyName());
    } catch (MismatchedInputException mismatch) {
      throw mismatch.getPath().isEmpty() ? notAnObject() : wrongType(mismatch);
    } catch (JacksonException malformed) {
      throw notJson("the body", malformed);
    }
  }

  static RefusalException notJson(String what, JacksonException malformed) {
    TokenStreamLocation place = malformed.getLocation();
    String where =
        place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
    return RefusalException.badRequest(
        what
            + " is not valid JSON"
            + where
            + ": "
            + Spelling.abbreviate(malformed.getOriginalMessage()));
  }

  private static RefusalException unknownField(String name) {
    if (RequestFields.OPTIONS.contains(name)) {
      return RefusalException.badRequest(
          "unknown field '" + name + "'; in JSON it is 'options." + name + "'");
    } else if (RequestFields.SETTINGS.containsKey(name)) {
      return RefusalException.badRequest(
          "unknown field '" + name + "'; in JSON it is 'settings." + name + "'");
    }
    return RefusalException.unknown(
        "field",
        name,
        Stream.concat(RequestFields.FIELDS.stream(), Stream.of("options", "settings")).toList());
  }

  private static RefusalException wrongType(MismatchedInputException mismatch) {
    String path =
        mismatch.getPath().stream()
            .map(JacksonException.Reference::getPropertyName)
            .filter(Objects::nonNull)
            .collect(Collectors.joining("."));
    return RefusalException.badRequest(
        "'" + Spelling.abbreviate(path) + "' has a value of the wrong type");
  }

  private static RefusalException notAnObject() {
    return RefusalException.badRequest(
        "a JSON body must be one object, with the IR in its field 'ir'");
  }
}
