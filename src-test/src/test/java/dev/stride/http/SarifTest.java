package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.Sarif;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SarifTest {
  private static RunningService service;

  @BeforeAll
  static void start() {
    service = new RunningService();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static JsonNode firstResult(String query, String ir, int status) {
    Answer answer = service.post(query, ir, "Accept", Sarif.MEDIA_TYPE);
    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.json().get("version").asString()).isEqualTo("2.1.0");
    JsonNode result = answer.json().at("/runs/0/results/0");
    assertThat(answer.json().at("/runs/0/tool/driver/rules/0/id")).isEqualTo(result.get("ruleId"));
    return result;
  }

  @Test
  void anErrorHasItsPlace() {
    JsonNode result = firstResult("name=src/a%20b%23.ll", SMALL.replace("load", "lod"), 422);
    assertThat(result.get("level").asString()).isEqualTo("error");
    assertThat(result.at("/locations/0/physicalLocation"))
        .hasToString(
            "{\"artifactLocation\":{\"uri\":\"src/a%20b%23.ll\"},\"region\":{\"startLine\":4,\"startColumn\":8}}");
  }

  @Test
  void absolutePathsOfWindowsAreFileUris() {
    assertThat(firstResult("name=C:%5Csrc%5Ca%20b.ll", "define", 422).findValuesAsString("uri"))
        .containsExactly("file:///C:/src/a%20b.ll");
    assertThat(firstResult("name=%5C%5Cshare%5Ca.ll", "define", 422).findValuesAsString("uri"))
        .containsExactly("file://share/a.ll");
  }

  @Test
  void bracesAreNoPlaceholders() {
    assertThat(firstResult("", "@g = global { i8 } 0", 422).at("/message/text").asString())
        .contains("{{ i8 }}");
  }

  @Test
  void aRemarkIsANote() {
    JsonNode result = firstResult("passes=mem2reg&remarks", SMALL, 200);
    assertThat(result.get("level").asString()).isEqualTo("note");
    assertThat(result.get("ruleId").asString()).isEqualTo("promoted");
  }

  @Test
  void aRefusalIsAResultToo() {
    assertThat(firstResult("passes=mem2rag", SMALL, 400).at("/message/text").asString())
        .contains("mem2reg");
  }
}
