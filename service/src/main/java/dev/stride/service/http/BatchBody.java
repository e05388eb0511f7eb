package dev.stride.service.http;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/**
 * Finds the members of a batch without decoding them, so that one that is wrong spoils no other.
 */
final class BatchBody {
  static final int MOST_MEMBERS = 10_000;

  /** Where a member is in the body. */
  record Span(int from, int to) {}

  private BatchBody() {}

  static List<Span> members(byte[] body) {
    try (JsonParser parser = JsonMapper.shared().createParser(body)) {
      require(parser.nextToken() == JsonToken.START_OBJECT && parser.nextName() != null);
      if (!parser.currentName().equals("requests")) {
        throw RefusalException.unknown("field", parser.currentName(), List.of("requests"));
      }
      require(parser.nextToken() == JsonToken.START_ARRAY);
      List<Span> members = spans(parser);
      require(parser.nextToken() == JsonToken.END_OBJECT && parser.nextToken() == null);
      return members;
    } catch (JacksonException malformed) {
      throw JsonForm.notJson("the body", malformed);
    }
  }

  private static List<Span> spans(JsonParser parser) {
    List<Span> members = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (members.size() == MOST_MEMBERS) {
        throw RefusalException.badRequest("a batch may have at most " + MOST_MEMBERS + " requests");
      }
      int from = (int) parser.currentTokenLocation().getByteOffset();
      // There are no offsets in another encoding than UTF-8.
      require(from >= 0);
      boolean isObject = parser.currentToken() == JsonToken.START_OBJECT;
      parser.skipChildren();
      // What is no object gets an empty span, which is refused in its turn.
      members.add(new Span(from, isObject ? (int) parser.currentLocation().getByteOffset() : from));
    }
    return members;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw RefusalException.badRequest(
          "a batch must be JSON in UTF-8: one object with one field, the array 'requests'");
    }
  }
}
