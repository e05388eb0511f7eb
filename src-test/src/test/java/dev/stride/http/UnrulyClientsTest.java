package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * Clients that hang up, do not read, or send on regardless, with four threads in the web server.
 */
class UnrulyClientsTest {
  private static final String JSON = "Content-Type: application/json";
  private static final String CANCELLED =
      "stride_compilations_total{language=\"unknown\",outcome=\"cancelled\"}";

  /** It prints far more than the buffers of a socket hold. */
  private static final String WIDE =
      "define void @f(ptr %p) {\n" + "  store i8 0, ptr %p\n".repeat(500) + "  ret void\n}\n";

  private static RunningService service;

  @BeforeAll
  static void start() {
    service =
        new RunningService(
            "stride.limits.max-body=8MB",
            "stride.pools.bulk-threads=1",
            "stride.pools.interactive-threads=1",
            "server.tomcat.threads.max=4",
            "server.tomcat.threads.min-spare=2");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @AfterEach
  void nothingIsLeft() throws InterruptedException {
    service.awaitIdle();
  }

  private static RawRequest posted(RunningService to, String target, String body, String header)
      throws IOException {
    RawRequest request =
        new RawRequest(to.port(), "POST " + target, header, "Content-Length: " + body.length());
    request.send(body);
    return request;
  }

  private static String batchOf(int size, String ir, String passes) {
    Map<String, Object> member = Map.of("ir", ir, "passes", passes, "timeoutMs", 60_000);
    return JsonMapper.shared()
        .writeValueAsString(Map.of("requests", Collections.nCopies(size, member)));
  }

  @Test
  @SuppressWarnings("try")
  void workStopsAndLeavesTheQueueWhenItsClientHangsUp() throws Exception {
    double before = service.metric(CANCELLED);
    String loop = "define void @f() {\n  br label %again\nagain:\n  br label %again\n}\n";
    String target = "/v1/run?function=f&timeoutMs=60000";
    try (RawRequest running = posted(service, target, loop, "Accept: */*")) {
      service.awaitMetric("stride_workers_active{pool=\"bulk\"} 1.0");
      try (RawRequest waiting = posted(service, target, loop, "Accept: */*")) {
        service.awaitMetric("stride_queue_size{pool=\"bulk\"} 1.0");
      }
      service.awaitMetric("stride_queue_size{pool=\"bulk\"} 0.0");
    }
    service.awaitMetric(CANCELLED + " " + (before + 2));
  }

  @Test
  void aBatchStopsWhenItsClientHangsUp() throws Exception {
    try (RawRequest batch = posted(service, "/v1/batch", batchOf(50, SMALL, "endless"), JSON)) {
      assertThat(batch.head()).startsWith("HTTP/1.1 200");
      service.awaitMetric("stride_workers_active{pool=\"bulk\"} 1.0");
    }
  }

  @Test
  @SuppressWarnings("try")
  void anEqualRequestOutlivesTheOneThatItWaitedFor() throws Exception {
    String target = "/v1/compile?passes=stuck&timeoutMs=60000";
    RawRequest second;
    double before = service.metric(CANCELLED);
    try (RawRequest first = posted(service, target, SMALL, "Accept: */*")) {
      service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1.0");
      second = posted(service, target, SMALL, "Accept: */*");
      service.awaitMetric("stride_requests_open 2.0");
    }
    service.awaitMetric(CANCELLED + " " + (before + 1));
    service.unstick.release(2);
    try (second) {
      assertThat(second.head()).startsWith("HTTP/1.1 200");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "GET /v1/passes HTTP/1.1\r\nHost: localhost\r\n\r\n"})
  void aClientThatSendsMoreHasNotHungUp(String more) throws Exception {
    try (RawRequest request =
        posted(service, "/v1/compile?passes=stuck", SMALL, "Cache-Control: no-cache")) {
      service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1.0");
      request.send(more);
      Thread.sleep(700);
      service.unstick.release();
      assertThat(request.head()).startsWith("HTTP/1.1 200");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/plain", "application/json"})
  void unreadRepliesHoldNoThreadAndTheirResultCountsOnce(String format) throws Exception {
    List<RawRequest> unread = new ArrayList<>();
    double one = 0;
    for (int count = 0; count < 12; count++) {
      unread.add(
          posted(
              service, "/v1/compile?passes=print<da>&timeoutMs=60000", WIDE, "Accept: " + format));
      assertThat(unread.get(count).head()).startsWith("HTTP/1.1 200");
      one = count == 0 ? service.metric("stride_memory_in_flight_bytes") : one;
    }
    service.post("", SMALL).success();
    service.awaitMetric("stride_requests_open 12.0");
    assertThat(service.metric("stride_memory_in_flight_bytes"))
        .isEqualTo(one)
        .isGreaterThan(8 << 20);
    for (RawRequest request : unread) {
      request.close();
    }
  }

  @Test
  void unreadBatchesHoldNoThreadAndStartNoFurtherMembers() throws Exception {
    List<RawRequest> unread = new ArrayList<>();
    for (int count = 0; count < 8; count++) {
      unread.add(posted(service, "/v1/batch", batchOf(10, WIDE, "print<da>"), JSON));
    }
    service.awaitMetric("stride_batch_members_waiting 64.0");
    service.post("", SMALL).success();
    for (RawRequest request : unread) {
      request.close();
    }
  }

  @Test
  void aReplyThatIsNotReadInTimeIsBrokenOff() throws Exception {
    try (RunningService impatient = new RunningService("stride.limits.download-timeout=300ms");
        RawRequest batch = posted(impatient, "/v1/batch", batchOf(2, WIDE, "print<da>"), JSON)) {
      impatient.awaitMetric("stride_slow_readers_total 1.0");
      impatient.awaitIdle();
      assertThat(batch.head()).startsWith("HTTP/1.1 200").contains("chunked");
      assertThat(batch.lastLine()).as("the chunk that ends a whole reply").isNotEqualTo("0");
    }
  }

  /** Like Python's {@code http.client}, the client reads nothing until it has sent all. */
  @Test
  void aRefusalReachesAClientThatIsStillSending() throws Exception {
    try (RawRequest request = posted(service, "/v1/compile", " ".repeat(40 << 20), "Accept: */*")) {
      assertThat(request.head()).startsWith("HTTP/1.1 413");
    }
    try (RunningService full = new RunningService("stride.memory.in-flight=64MB");
        RawRequest hog =
            new RawRequest(full.port(), "POST /v1/compile", "Content-Length: " + (36 << 20))) {
      hog.send(" ".repeat(20 << 20));
      full.awaitMetric("stride_memory_in_flight_bytes 3.7748736E7");
      try (RawRequest request = posted(full, "/v1/compile", " ".repeat(36 << 20), "Accept: */*")) {
        assertThat(request.head()).startsWith("HTTP/1.1 503").contains("Retry-After");
      }
    }
  }

  @Test
  void aReplyOfManyPiecesIsTheSameInEachFormat() {
    // Characters of each length in UTF-8, and escapes, fall on the borders of the pieces.
    String mlir = "\"my.op\"() {a = #my<\"" + "é\\\\€😀x".repeat(90_001) + "\">} : () -> ()";
    String text = service.post("", mlir, "Accept", "text/plain").text();
    assertThat(text).contains("é\\\\€😀x".repeat(90_001));
    assertThat(service.post("", mlir).success().ir()).isEqualTo(text);
    assertThat(
            service
                .postFields("/v1/batch", "requests", List.of(Map.of("ir", mlir)))
                .lines()
                .get(0)
                .get("ir")
                .asString())
        .isEqualTo(text);
  }
}
