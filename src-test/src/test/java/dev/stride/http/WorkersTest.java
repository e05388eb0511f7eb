package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.Problem;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Deadlines, faults, overload and metrics, with one worker and one place in each queue. */
class WorkersTest {
  private static final String LARGE = SMALL + " ".repeat(2048);

  private static RunningService service;

  @BeforeAll
  static void start() {
    service =
        new RunningService(
            "stride.pools.bulk-threshold=1KB",
            "stride.pools.interactive-threads=1",
            "stride.pools.interactive-queue=1",
            "stride.pools.bulk-threads=1",
            "stride.pools.bulk-queue=1");
    service.post("passes=mem2reg", SMALL).success();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static CompletableFuture<Answer> postLarge(String passes) {
    return service.send(
        "/v1/compile?timeoutMs=60000&passes=" + passes,
        LARGE.getBytes(UTF_8),
        "Cache-Control",
        "no-cache");
  }

  @Test
  void aWorkerStopsAtTheDeadline() throws InterruptedException {
    Problem problem =
        service.post("passes=mem2reg,endless&timeoutMs=1000", SMALL).problem(504, "timeout");
    assertThat(problem.detail()).contains("running the pass 'endless'", "finished passes: mem2reg");
    assertThat(problem.metrics().passes()).hasSize(1);
    service.awaitMetric("stride_workers_active{pool=\"interactive\"} 0.0");
    service.awaitMetric("stride_compilations_total{language=\"llvm\",outcome=\"timeout\"}");
  }

  @Test
  void theReplyDoesNotWaitForAWorkerThatIsStuck() throws InterruptedException {
    service.post("passes=stuck&timeoutMs=1000", SMALL).problem(504, "timeout");
    assertThat(service.post("timeoutMs=50", SMALL).problem(503, "overloaded").detail())
        .contains("waited for a worker");
    assertThat(service.metrics())
        .contains(
            "stride_workers_active{pool=\"interactive\"} 1.0",
            "stride_queue_size{pool=\"interactive\"} 0.0");
    service.unstick.release();
    service.awaitMetric("stride_workers_active{pool=\"interactive\"} 0.0");
  }

  @Test
  void tomcatRunsNoTimerOfItsOwnThatCouldEndARequest() {
    assertThat(service.protocolHandler()).hasFieldOrPropertyWithValue("timeoutFuture", null);
  }

  @Test
  void aPassThatThrowsCostsOneRequest() {
    Problem problem = service.post("passes=throws", SMALL).problem(500, "internal-error");
    assertThat(problem.diagnostics().get(0).pass()).isEqualTo("throws");
    service.post("passes=mem2reg", SMALL).success();
    assertThat(service.metrics())
        .contains("stride_compilations_total{language=\"llvm\",outcome=\"fault\"} 1.0");
  }

  @Test
  void aFullBulkPoolRefusesLargeInputAndLeavesSmallInputAlone() throws InterruptedException {
    String rejected = "stride_compilations_total{language=\"unknown\",outcome=\"rejected\"}";
    double before = service.metric(rejected);
    CompletableFuture<Answer> running = postLarge("stuck");
    service.awaitMetric("stride_workers_active{pool=\"bulk\"} 1.0");
    CompletableFuture<Answer> waiting = postLarge("dce");
    service.awaitMetric("stride_queue_size{pool=\"bulk\"} 1.0");

    postLarge("dce").join().problem(503, "overloaded");
    service.post("passes=dce", SMALL).success();

    service.unstick.release();
    running.join().success();
    assertThat(waiting.join().success().metrics().queueMicros()).isPositive();
    assertThat(service.metric(rejected)).isEqualTo(before + 1);
  }

  @Test
  void metricsHaveTheirNamesAndNoTextOfARequest() {
    service
        .post(
            "passes=mem2reg&name=secret",
            SMALL.replace("load", "load volatile").replace("@f", "@secret"))
        .success();
    service.post("passes=secret", SMALL).problem(400, "bad-request");
    assertThat(service.metrics())
        .contains(
            "stride_build_info{version=",
            "stride_compile_seconds_bucket{le=\"1.0E-4\"}",
            "stride_queue_seconds_bucket{",
            "stride_pass_seconds_bucket{pass=\"mem2reg\",",
            "stride_input_bytes_bucket{",
            "stride_rewrites_total{counter=\"promoted\",pass=\"mem2reg\"}",
            "stride_declined_total{code=\"volatile-access\",pass=\"mem2reg\"} 1.0",
            "jvm_memory_used_bytes")
        .doesNotContain("secret");
  }
}
