package dev.stride.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Holds replies against {@code openapi.yaml}. A field that it does not describe is an error too.
 */
final class Contract {
  static final JsonNode DOCUMENT = load();

  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private Contract() {}

  private static JsonNode load() {
    JsonNode document =
        JsonMapper.shared()
            .valueToTree(new Yaml().load(Contract.class.getResourceAsStream("/openapi.yaml")));
    forbidUnknownFields(document);
    return document;
  }

  private static void forbidUnknownFields(JsonNode node) {
    node.forEach(Contract::forbidUnknownFields);
    if (node instanceof ObjectNode object
        && object.has("properties")
        && !object.has("additionalProperties")) {
      object.put("additionalProperties", false);
    }
  }

  static Answer check(Answer answer) {
    HttpRequest request = answer.response().request();
    JsonNode operation =
        DOCUMENT
            .path("paths")
            .path(request.uri().getPath())
            .path(request.method().toLowerCase(Locale.ROOT));
    if (operation.isMissingNode()) {
      validate(DOCUMENT.at("/components/schemas/Problem"), answer.json());
      return answer;
    }
    JsonNode response = operation.path("responses").path(Integer.toString(answer.status()));
    String type = answer.header("Content-Type").split(";", 2)[0];
    JsonNode schema = response.path("content").path(type).path("schema");
    assertThat(schema.isMissingNode())
        .as("the contract lacks %s as %s for %s", answer.status(), type, request)
        .isFalse();
    for (Map.Entry<String, JsonNode> header : response.path("headers").properties()) {
      assertThat(header.getValue().has("required") && answer.header(header.getKey()).isEmpty())
          .as("%s is missing", header.getKey())
          .isFalse();
    }
    if (type.endsWith("ndjson")) {
      answer.lines().forEach(line -> validateBatchLine(schema, line));
    } else if (type.endsWith("json")) {
      validate(schema, answer.json());
    }
    return answer;
  }

  private static void validateBatchLine(JsonNode schema, JsonNode line) {
    validate(schema, line);
    ObjectNode rest = ((ObjectNode) line.deepCopy()).without(List.of("index", "retryAfter"));
    if (line.get("status").asInt() == 200) {
      validate(DOCUMENT.at("/components/schemas/CompileResponse"), rest.without("status"));
    } else {
      validate(DOCUMENT.at("/components/schemas/Problem"), rest);
    }
  }

  static void validate(JsonNode schema, JsonNode value) {
    ObjectNode standalone = (ObjectNode) schema.deepCopy();
    standalone.set("components", DOCUMENT.get("components"));
    assertThat(SCHEMAS.getSchema(standalone).validate(value)).isEmpty();
  }
}
