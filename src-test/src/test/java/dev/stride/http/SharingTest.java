package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Two clients share one bulk worker, two places in its queue, and 16 MiB. */
class SharingTest {
  private static final String BUSY = "stride_workers_active{pool=\"bulk\"} 1.0";

  private static RunningService service;

  @BeforeAll
  static void start() {
    service =
        new RunningService(
            "stride.access.keys.one=1",
            "stride.access.keys.two=2",
            "stride.memory.in-flight=16MB",
            "stride.pools.bulk-threshold=0",
            "stride.pools.bulk-threads=1",
            "stride.pools.bulk-queue=2");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @AfterEach
  void nothingIsLeft() throws InterruptedException {
    service.awaitIdle();
  }

  private static CompletableFuture<Answer> single(String key, String query) {
    return service.send(
        "/v1/compile?" + query,
        SMALL.getBytes(UTF_8),
        "X-API-Key",
        key,
        "Cache-Control",
        "no-cache");
  }

  private static CompletableFuture<Answer> batch(int size, Map<String, Object> member) {
    byte[] body =
        JsonMapper.shared()
            .writeValueAsBytes(Map.of("requests", Collections.nCopies(size, member)));
    return service.send(
        "/v1/batch",
        body,
        "X-API-Key",
        "1",
        "Content-Type",
        "application/json",
        "Cache-Control",
        "no-cache");
  }

  private static void assertAllSucceed(CompletableFuture<Answer> batch, int size) {
    assertThat(batch.join().lines())
        .map(line -> line.get("status").asInt())
        .hasSize(size)
        .containsOnly(200);
  }

  private static CompletableFuture<Answer> occupyTheWorker() throws InterruptedException {
    CompletableFuture<Answer> stuck = single("1", "passes=stuck&timeoutMs=60000");
    service.awaitMetric(BUSY);
    return stuck;
  }

  private static void awaitQueued(int count) throws InterruptedException {
    service.awaitMetric("stride_queue_size{pool=\"bulk\"} " + count + ".0");
  }

  @Test
  void parallelBatchesLoseNoMember() {
    List<CompletableFuture<Answer>> batches =
        Stream.generate(() -> batch(30, Map.of("ir", SMALL))).limit(12).toList();
    batches.forEach(each -> assertAllSucceed(each, 30));
  }

  @Test
  void onlyASingleRequestLosesItsTimeInTheQueueAndIsToldToComeBack() throws InterruptedException {
    CompletableFuture<Answer> stuck = occupyTheWorker();
    CompletableFuture<Answer> members = batch(3, Map.of("ir", SMALL, "timeoutMs", 1000));
    service.awaitMetric("stride_batch_members_waiting 3.0");
    assertThat(single("2", "timeoutMs=1200").join().problem(503, "overloaded").detail())
        .contains("waited for a worker");
    service.unstick.release();
    stuck.join().success();
    assertAllSucceed(members, 3);
  }

  @Test
  void aRequestThatStartsWithLittleTimeLeftIsToldToComeBack() throws InterruptedException {
    CompletableFuture<Answer> stuck = occupyTheWorker();
    CompletableFuture<Answer> late = single("2", "passes=endless&timeoutMs=2000");
    awaitQueued(1);
    Thread.sleep(1100);
    service.unstick.release();
    stuck.join().success();
    late.join().problem(503, "overloaded");
  }

  @Test
  void aSingleRequestPassesTheMembersOfItsOwnClientsBatches() throws InterruptedException {
    Map<String, Object> member = Map.of("ir", SMALL, "passes", "stuck", "timeoutMs", 60_000);
    List<CompletableFuture<Answer>> batches = List.of(batch(3, member), batch(3, member));
    service.awaitMetric("stride_batch_members_waiting 6.0");
    service.awaitMetric(BUSY);
    CompletableFuture<Answer> single = single("1", "timeoutMs=20000");
    awaitQueued(1);
    service.unstick.release(2);
    single.join().success();
    service.unstick.release(4);
    batches.forEach(each -> assertAllSucceed(each, 3));
  }

  @Test
  void aClientThatFillsTheQueueLosesAPlaceToAnother() throws InterruptedException {
    CompletableFuture<Answer> stuck = occupyTheWorker();
    CompletableFuture<Answer> first = single("1", "timeoutMs=60000");
    awaitQueued(1);
    CompletableFuture<Answer> second = single("1", "timeoutMs=60000");
    awaitQueued(2);
    single("1", "").join().problem(503, "overloaded");
    CompletableFuture<Answer> other = single("2", "timeoutMs=60000");
    second.join().problem(503, "overloaded");
    single("2", "").join().problem(503, "overloaded");
    service.unstick.release();
    Stream.of(stuck, first, other).forEach(each -> each.join().success());
  }

  @Test
  void aMemberWaitsForMemory() throws Exception {
    CompletableFuture<Answer> members;
    try (RawRequest hog =
        new RawRequest(
            service.port(), "POST /v1/compile", "X-API-Key: 2", "Content-Length: " + (9 << 20))) {
      hog.send(" ".repeat(6 << 20));
      service.awaitMetric("stride_memory_in_flight_bytes 9437184.0");
      members = batch(1, Map.of("ir", SMALL + " ".repeat(500 << 10)));
      service.awaitMetric("stride_batch_members_waiting 1.0");
      Thread.sleep(300);
      assertThat(members).isNotDone();
    }
    assertAllSucceed(members, 1);
  }

  @Test
  void batchesThatWouldLeaveTheirMembersNoMemoryAreRefusedWhole() throws InterruptedException {
    CompletableFuture<Answer> stuck = occupyTheWorker();
    Map<String, Object> member = Map.of("ir", SMALL + " ".repeat(20 << 10));
    CompletableFuture<Answer> accepted = batch(100, member);
    service.awaitMetric("stride_batch_members_waiting 100.0");
    batch(100, member).join().problem(503, "overloaded");
    service.unstick.release();
    stuck.join().success();
    assertAllSucceed(accepted, 100);
  }
}
