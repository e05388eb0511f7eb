package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.CompileRequest;
import dev.stride.api.client.StrideClient;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BatchRouteTest {
  private static RunningService service;

  @BeforeAll
  static void start() {
    service = new RunningService("stride.pools.bulk-threads=2", "stride.pools.bulk-queue=2");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static Answer post(String body) {
    return service
        .send("/v1/batch", body.getBytes(UTF_8), "Content-Type", "application/json")
        .join();
  }

  @Test
  void oneFailureSpoilsNoOther() {
    List<Object> members =
        List.of(
            Map.of("ir", SMALL + "; größe", "passes", "mem2reg"),
            Map.of("ir", "define"),
            Map.of("ir", SMALL, "pases", "dce"),
            7,
            Map.of("ir", SMALL, "passes", "throws"),
            Map.of("ir", SMALL, "passes", "endless", "timeoutMs", 200),
            Map.of("ir", "func.func private @f()"));
    List<JsonNode> lines =
        service.postFields("/v1/batch", "requests", members).lines().stream()
            .sorted(Comparator.comparing(line -> line.get("index").asInt()))
            .toList();
    assertThat(lines)
        .map(line -> line.get("status").asInt())
        .containsExactly(200, 422, 400, 400, 500, 504, 200);
    assertThat(lines.get(0).get("ir").asString()).contains("ret i32 %x");
    assertThat(lines.get(2).get("detail").asString()).contains("the nearest is 'passes'");
  }

  @Test
  void aLineComesBeforeAnEarlierMemberHasEnded() throws Exception {
    List<Integer> order = new ArrayList<>();
    new StrideClient(StrideClient.Settings.of(service.address()))
        .batch(
            List.of(CompileRequest.of(SMALL, "stuck"), CompileRequest.of(SMALL, "dce")),
            result -> {
              assertThat(result.response().ir()).contains("@f");
              order.add(result.index());
              service.unstick.release(result.index());
            });
    assertThat(order).containsExactly(1, 0);
  }

  @Test
  void aBatchLongerThanTheQueueIsNotRefused() {
    List<?> members =
        IntStream.range(0, 300)
            .mapToObj(index -> Map.of("ir", SMALL.replace("@f", "@f" + index)))
            .toList();
    assertThat(service.postFields("/v1/batch", "requests", members).lines())
        .hasSize(300)
        .allSatisfy(
            line -> assertThat(line.get("ir").asString()).contains("@f" + line.get("index") + "("));
  }

  @Test
  void anEmptyBatchHasNoLines() {
    assertThat(post("\uFEFF{\"requests\": []}\r\n").lines()).isEmpty();
  }

  @Test
  void aByteOrderMarkMovesNoMember() {
    assertThat(post("\uFEFF{\"requests\": [{\"ir\": \"\"}]}").lines().get(0).get("status").asInt())
        .isEqualTo(200);
  }

  @Test
  void aWrongEnvelopeIsRefusedWhole() {
    for (String body :
        List.of(
            "",
            "[]",
            "{}",
            "{\"request\": []}",
            "{\"requests\": [{}",
            "{\"requests\": [], \"x\": 1}",
            "{\"requests\": [" + "{},".repeat(10_000) + "{}]}")) {
      post(body).problem(400, "bad-request");
    }
  }
}
