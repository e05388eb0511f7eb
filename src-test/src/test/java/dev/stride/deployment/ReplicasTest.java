package dev.stride.deployment;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.Example;
import dev.stride.http.RawRequest;
import dev.stride.service.playground.Examples;
import dev.stride.testing.Programs;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** The service as a process: its start, its log, its end, and two of them behind nginx. */
class ReplicasTest {
  private static final String READINESS = "/actuator/health/readiness";
  private static final String COMPILE = "/v1/compile?passes=mem2reg";

  @TempDir Path folder;

  @Test
  void onSigtermReadinessDropsAndAcceptedRequestsFinish() throws Exception {
    try (Server replica = Server.replica(folder, "stride.lifecycle.warm-up=1ms")) {
      replica.awaitStatus(READINESS, 200);
      assertThat(replica.log()).contains("Warmed up");
      try (RawRequest accepted =
          new RawRequest(
              replica.port,
              "POST " + COMPILE,
              "Expect: 100-continue",
              "Content-Length: " + SMALL.length())) {
        assertThat(accepted.head()).startsWith("HTTP/1.1 100");
        replica.terminate();
        replica.awaitStatus(READINESS, 503);
        Server.await(
            "a refusal",
            () ->
                Server.send(replica.port, COMPILE, SMALL)
                    .headers()
                    .firstValue("Retry-After")
                    .isPresent());
        accepted.send(SMALL);
        assertThat(accepted.head()).startsWith("HTTP/1.1 200");
      }
    }
  }

  @Test
  void theWarmUpGetsPastKeysAndRatesAndLeavesNoTrace() throws Exception {
    try (Server replica =
        Server.replica(
            folder,
            "stride.lifecycle.warm-up=5s",
            "stride.access.keys.ci=secret",
            "stride.access.requests-per-minute=2")) {
      replica.awaitStatus(READINESS, 200);
      assertThat(replica.log())
          .containsPattern("\"compilations\":[1-9]\\d*,\"refused\":0")
          .doesNotContain("Answered", "WARN", "ERROR");
      assertThat(Server.send(replica.port, "/actuator/prometheus", null).body().lines())
          .filteredOn(
              line -> line.matches("(stride_\\w+(_total|_count)|cache_\\w+|stride_cache)\\b.*"))
          .hasSizeGreaterThan(20)
          .allMatch(line -> line.matches(".* 0(\\.0)?"));
      assertThat(Server.send(replica.port, COMPILE, SMALL, "Stride-Warm-Up", "guess").statusCode())
          .isEqualTo(401);
    }
  }

  @Test
  void theFirstRequestOfAUserEndsTheWarmUp() throws Exception {
    try (Server replica = Server.replica(folder, "stride.lifecycle.warm-up=1h")) {
      replica.awaitStatus(READINESS, 503);
      assertThat(Server.send(replica.port, COMPILE, SMALL).statusCode()).isEqualTo(200);
      replica.awaitStatus(READINESS, 200);
    }
  }

  @Test
  void theImageHasTheOptionsOfTheReadme() throws Exception {
    List<String> options =
        Files.readAllLines(Server.DEPLOY.resolveSibling("jvm.options")).stream()
            .filter(line -> line.startsWith("-") && !line.contains("RAMPercentage"))
            .toList();
    assertThat(Files.readAllLines(Server.DEPLOY.resolve("jvm.options"))).containsAll(options);
    // The JVM is told to ignore options that it does not know, which would hide a misspelt one.
    String flags = Server.outputOf(folder, "java", "-XX:+PrintFlagsFinal", "-version");
    assertThat(options)
        .isNotEmpty()
        .filteredOn(option -> !option.contains("HugePages"))
        .allMatch(option -> flags.contains(" " + option.replaceAll("-XX:\\+?|=.*", "") + " "));
  }

  @Test
  void theLogIsJsonWithoutIrOrKeysAndManagementHasItsOwnPort() throws Exception {
    int management = Server.freePort();
    Server replica =
        Server.replica(
            folder,
            "stride.lifecycle.warm-up=0",
            "stride.access.keys.ci=secret-key",
            "management.server.port=" + management);
    try (replica) {
      Server.await("readiness", () -> Server.status(management, READINESS) == 200);
      assertThat(Server.status(management, "/actuator/prometheus")).isEqualTo(200);
      assertThat(Server.status(replica.port, "/actuator/prometheus")).isEqualTo(404);
      assertThat(Server.send(management, COMPILE, SMALL).statusCode()).isEqualTo(404);
      Server.send(
          replica.port,
          COMPILE + "&name=secret",
          "define secret",
          "X-API-Key",
          "secret-key",
          "X-Request-Id",
          "job-7");
      Server.send(replica.port, COMPILE, SMALL, "X-API-Key", "secret-guess");
      try (RawRequest malformed =
          new RawRequest(replica.port, "POST /v1/compile?ir=a secret", "X-API-Key secret-key")) {
        assertThat(malformed.head()).contains(" 400");
      }
    }
    assertThat(replica.log()).doesNotContain("secret");
    assertThat(replica.log().lines().map(JsonMapper.shared()::readTree))
        .filteredOn(line -> line.path("requestId").asString().equals("job-7"))
        .map(line -> line.get("caller").asString() + " " + line.get("status"))
        .containsExactly("ci 422");
  }

  @Test
  void stoppingOneOfTwoUnderLoadLosesNoRequest() throws Exception {
    Programs.require("nginx");
    ExecutorService clients = Executors.newCachedThreadPool();
    try (Server first = Server.replica(folder, "stride.lifecycle.warm-up=0");
        Server second = Server.replica(folder, "stride.lifecycle.warm-up=0");
        Server nginx = Server.nginx(folder, first.port, second.port, UnaryOperator.identity())) {
      first.awaitStatus(READINESS, 200);
      second.awaitStatus(READINESS, 200);
      nginx.awaitStatus(READINESS, 200);
      for (Example example : Examples.all()) {
        assertThat(textOf(first, example)).isEqualTo(textOf(second, example));
      }
      AtomicInteger answered = new AtomicInteger();
      AtomicInteger enough = new AtomicInteger(Integer.MAX_VALUE);
      List<Future<Void>> load =
          Stream.generate(() -> clients.submit(() -> load(nginx, answered, enough)))
              .limit(8)
              .toList();
      Server.await(
          "both to be under load",
          () ->
              answered.get() > 200
                  && first.log().contains("\"load\"")
                  && second.log().contains("\"load\""));
      first.terminate();
      Server.await("the replica to go", () -> Server.status(first.port, READINESS) == 0);
      enough.set(answered.get() + 200);
      for (Future<Void> client : load) {
        client.get();
      }
    } finally {
      clients.shutdownNow();
    }
  }

  private static String textOf(Server replica, Example example) throws Exception {
    HttpResponse<String> reply =
        Server.send(
            replica.port,
            "/v1/compile?ignoreOptnone&passes=" + URLEncoder.encode(example.passes(), UTF_8),
            example.ir(),
            "Accept",
            "text/plain");
    assertThat(reply.statusCode()).isEqualTo(200);
    return reply.body();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stride.access.keys", "stride.access.key.job", "stride.acces.keys.job"})
  void aKeyUnderAWrongNameStopsTheStartAndIsNotLogged(String name) throws Exception {
    try (Server replica = Server.replica(folder, name + "=hunter2")) {
      Server.await("the report", () -> replica.log().contains("FAILED TO START"));
      assertThat(replica.log()).contains(name, "stride.access.keys.NAME").doesNotContain("hunter2");
    }
  }

  private static Void load(Server nginx, AtomicInteger answered, AtomicInteger enough)
      throws Exception {
    while (answered.incrementAndGet() < enough.get()) {
      assertThat(
              Server.send(
                      nginx.port,
                      COMPILE,
                      SMALL,
                      "Cache-Control",
                      "no-cache",
                      "X-Request-Id",
                      "load")
                  .body())
          .contains("ret i32 %x");
    }
    return null;
  }
}
