package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CacheTest {
  private static RunningService service;

  @BeforeAll
  static void start() {
    service =
        new RunningService(
            "stride.pools.interactive-threads=1",
            "stride.pools.interactive-queue=1",
            "stride.memory.cache=1MB");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static boolean isCached(String query, String ir, String... headers) {
    return service.post(query, ir, headers).success().metrics().cached();
  }

  private static CompletableFuture<Answer> send(String query) {
    return service.send("/v1/compile?" + query, SMALL.getBytes(UTF_8));
  }

  @Test
  void allThatAffectsTheReplyIsInTheKey() {
    List<String> queries =
        new ArrayList<>(
            List.of(
                "",
                "passes=dce",
                "passes=dce,dce",
                "passes=simplifycfg",
                "name=x",
                "printFunction=f",
                "passRemarks=dce",
                "passRemarks=licm",
                "language=llvm"));
    Contract.DOCUMENT
        .at("/components/schemas/CompileRequest/properties/options/properties")
        .propertyNames()
        .forEach(queries::add);
    assertThat(queries)
        .noneMatch(query -> isCached(query, SMALL))
        .allMatch(query -> isCached(query, SMALL))
        // A longer timeout buys a validation more steps.
        .allMatch(query -> isCached(query + "&timeoutMs=9000", SMALL) != query.equals("validate"));
    assertThat(isCached("", SMALL + " ")).isFalse();
    assertThat(isCached("", SMALL, "Cache-Control", "max-age=0, no-cache")).isFalse();
  }

  @Test
  void aHitIsTheSameReplyInAnyFormat() {
    String query = "passes=mem2reg,print%3Cloops%3E&remarks&name=formats";
    String first = service.post(query, SMALL).text();
    assertThat(service.post(query, SMALL).text())
        .isEqualTo(first.replace("\"cached\":false", "\"cached\":true"));
    assertThat(service.post(query, SMALL, "Accept", "text/plain").text())
        .isEqualTo(
            service.post(query, SMALL, "Accept", "text/plain", "Cache-Control", "no-cache").text());
  }

  @Test
  void equalRequestsCompileOnceAndAHitNeedsNoPlaceInTheQueue() throws InterruptedException {
    isCached("name=known", SMALL);
    List<CompletableFuture<Answer>> equal =
        Stream.generate(() -> send("passes=stuck&timeoutMs=60000")).limit(8).toList();
    service.awaitMetric("stride_workers_active{pool=\"interactive\"} 1.0");
    CompletableFuture<Answer> queued = send("name=queued&timeoutMs=60000");
    service.awaitMetric("stride_queue_size{pool=\"interactive\"} 1.0");
    service.post("name=new", SMALL).problem(503, "overloaded");
    assertThat(isCached("name=known", SMALL)).isTrue();
    assertThat(service.post("passes=stuck&timeoutMs=20", SMALL).problem(504, "timeout").detail())
        .contains("equal request");
    service.unstick.release();
    assertThat(equal).filteredOn(answer -> !answer.join().success().metrics().cached()).hasSize(1);
    queued.join().success();
  }

  @Test
  void timeoutsAndFaultsAreNotKept() throws InterruptedException {
    for (int round = 0; round < 2; round++) {
      assertThat(
              service
                  .post("passes=throws", SMALL)
                  .problem(500, "internal-error")
                  .metrics()
                  .cached())
          .isFalse();
    }
    service.post("passes=stuck&name=late&timeoutMs=500", SMALL).problem(504, "timeout");
    service.unstick.release(2);
    assertThat(isCached("passes=stuck&name=late", SMALL)).isFalse();
    service.unstick.drainPermits();
  }

  @Test
  void itStaysWithinItsBytes() {
    for (int index = 0; index < 40; index++) {
      isCached("", "@s = constant [100000 x i8] c\"" + "x".repeat(100_000) + "\" ; " + index);
    }
    assertThat(service.metric("stride_cache_bytes")).isBetween(1e5, (double) (1 << 20));
  }
}
