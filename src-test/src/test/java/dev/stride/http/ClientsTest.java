package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** One client learns nothing of another's modules. */
class ClientsTest {
  private static boolean isCached(RunningService service, String... headers) {
    return service.post("", SMALL, headers).success().metrics().cached();
  }

  private static boolean isCachedInBatch(RunningService service, String key) {
    byte[] body =
        JsonMapper.shared().writeValueAsBytes(Map.of("requests", List.of(Map.of("ir", SMALL))));
    return service
        .send("/v1/batch", body, "X-API-Key", key)
        .join()
        .lines()
        .get(0)
        .at("/metrics/cached")
        .asBoolean();
  }

  @Test
  void eachKeyHasItsOwnResults() throws InterruptedException {
    try (RunningService service =
        new RunningService(
            "stride.access.keys.a=key-a",
            "stride.access.keys.b=key-b",
            "stride.access.keys.c=key-c")) {
      assertThat(isCached(service, "X-API-Key", "key-a")).isFalse();
      assertThat(isCached(service, "X-API-Key", "key-a", "X-Forwarded-For", "192.0.2.1")).isTrue();
      assertThat(isCached(service, "X-API-Key", "key-b")).isFalse();
      assertThat(isCachedInBatch(service, "key-a")).isTrue();
      assertThat(isCachedInBatch(service, "key-c")).isFalse();

      // Nor does a client wait for another's compilation.
      String stuck = "/v1/compile?passes=stuck&timeoutMs=60000";
      var first = service.send(stuck, SMALL.getBytes(UTF_8), "X-API-Key", "key-a");
      service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1.0");
      assertThat(
              service
                  .post("passes=stuck&timeoutMs=50", SMALL, "X-API-Key", "key-b")
                  .problem(504, "timeout")
                  .detail())
          .doesNotContain("equal request");
      service.unstick.release(2);
      first.join().success();
    }
  }

  @Test
  void whatAProxyOrABrowserSaysDividesTheCacheButNotTheRate() {
    try (RunningService service =
        new RunningService(
            "spring.main.cloud-platform=kubernetes",
            "stride.access.requests-per-minute=1",
            "stride.access.burst=6")) {
      assertThat(isCached(service)).isFalse();
      assertThat(isCached(service, "X-Forwarded-For", "127.0.0.1")).isFalse();
      assertThat(isCached(service, "X-Forwarded-For", "192.0.2.1")).isFalse();
      assertThat(isCached(service, "X-Forwarded-For", "192.0.2.1")).isTrue();
      assertThat(isCached(service, "Origin", "https://other.example.org")).isFalse();
      assertThat(isCached(service)).isTrue();
      service.post("", SMALL, "X-Forwarded-For", "192.0.2.2").problem(429, "rate-limited");
    }
  }

  @Test
  void theManagementPortListensWhereTheServiceDoes() {
    try (RunningService service = new RunningService("management.server.port=0")) {
      assertThat(service.setting("management.server.address")).isEqualTo("127.0.0.1");
    }
    try (RunningService service =
        new RunningService("management.server.port=0", "management.server.address=localhost")) {
      assertThat(service.setting("management.server.address")).isEqualTo("localhost");
    }
  }
}
