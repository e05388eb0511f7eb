package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys, rates and CORS. Each test has a client of its own, since they use up their rates. */
class AccessTest {
  private static final String PAGE = "https://tools.example.org";
  private static RunningService service;

  @BeforeAll
  static void start() {
    service =
        new RunningService(
            "stride.access.keys.first=key-1",
            "stride.access.keys.second=key-2",
            "stride.access.keys.third=key-3",
            "stride.access.keys.fourth=key-4",
            "stride.access.requests-per-minute=1",
            "stride.access.burst=2",
            "stride.access.cors-origins=" + PAGE);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/v1/compile", "/v1/batch", "/v1/run", "/v1/compare"})
  void workNeedsAKey(String route) {
    Answer bare = service.send(route, new byte[1]).join();
    bare.problem(401, "unauthorized");
    assertThat(bare.header("WWW-Authenticate")).isEqualTo("Bearer");
    for (String wrong : List.of("Bearer key-", "Bearer key-11", "Bearer", "key-1")) {
      service.send(route, new byte[1], "Authorization", wrong).join().problem(401, "unauthorized");
    }
  }

  @Test
  void eitherHeaderWill() {
    service.post("", SMALL, "Authorization", "bearer key-1").success();
    service.post("", SMALL, "X-API-Key", "key-1").success();
  }

  @Test
  void catalogsAndProbesAreOpen() {
    assertThat(List.of("/v1/passes", "/v1/examples", "/actuator/health/readiness"))
        .allMatch(route -> service.get(route).status() == 200);
  }

  @Test
  void eachClientHasItsOwnRate() {
    service.post("", SMALL, "X-API-Key", "key-2").success();
    service.post("", SMALL, "X-API-Key", "key-2").success();
    Answer third = service.post("", SMALL, "X-API-Key", "key-2");
    third.problem(429, "rate-limited");
    assertThat(Integer.parseInt(third.header("Retry-After"))).isBetween(1, 60);
    service.post("", SMALL, "X-API-Key", "key-3").success();
  }

  @Test
  void eachMemberOfABatchCounts() {
    byte[] body =
        "{\"requests\": [{\"ir\": \"\"}, {\"ir\": \"\"}, {\"ir\": \"\"}]}".getBytes(UTF_8);
    assertThat(service.send("/v1/batch", body, "X-API-Key", "key-4").join().lines())
        .map(line -> line.get("status") + " " + line.has("retryAfter"))
        .containsExactlyInAnyOrder("200 false", "200 false", "429 true");
  }

  @Test
  void onlyAListedOriginMayReadReplies() throws IOException {
    assertThat(service.post("", SMALL, "Origin", PAGE).header("Access-Control-Allow-Origin"))
        .isEqualTo(PAGE);
    assertThat(
            service
                .post("", SMALL, "Origin", "https://other.example.org")
                .header("Access-Control-Allow-Origin"))
        .isEmpty();
    try (RawRequest preflight =
        new RawRequest(
            service.port(),
            "OPTIONS /v1/compile",
            "Origin: " + PAGE,
            "Access-Control-Request-Method: POST",
            "Access-Control-Request-Headers: authorization")) {
      assertThat(preflight.head()).contains(" 200", "Access-Control-Allow-Headers: authorization");
    }
  }

  @Test
  void aUsableRequestIdIsEchoed() {
    assertThat(service.post("", SMALL, "X-Request-Id", "job-7").header("X-Request-Id"))
        .isEqualTo("job-7");
    assertThat(service.post("", SMALL, "X-Request-Id", "\"a b\"").header("X-Request-Id"))
        .matches("[0-9a-f]{16}");
  }
}
