package dev.stride.deployment;

import static dev.stride.http.RunningService.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Good and bad requests at once, against a heap of 1 GiB. {@code -Dseconds=N} goes on for longer.
 */
class MixedLoadTest {
  private static final int CLIENTS = 8;
  private static final String COMPILE = "/v1/compile?passes=mem2reg,dce";
  private static final String ENDLESS =
      "{\"ir\": \"define void @f() {\\nbr label %l\\nl:\\nbr label %l\\n}\", \"function\": \"f\", \"arguments\": [], \"timeoutMs\": 20}";

  private final String large =
      IntStream.range(0, 20_000)
          .mapToObj(each -> SMALL.replace("@f", "@f" + each))
          .collect(Collectors.joining());
  private final Map<String, String> results = new ConcurrentHashMap<>();
  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();

  @TempDir Path folder;

  @Test
  void nothingBreaksSticksOrGrows() throws Exception {
    int seconds = Integer.getInteger("seconds", 6);
    try (Server service =
        Server.replica(
            folder, "stride.lifecycle.warm-up=0s", "logging.level.dev.stride.service.gate=warn")) {
      service.awaitStatus("/actuator/health/readiness", 200);
      load(service, seconds / 3.0);
      double early = idleHeap(service);
      load(service, 2 * seconds / 3.0);
      double late = idleHeap(service);
      System.out.printf("%s; idle heap %.0f MB, then %.0f MB%n", counts, early / 1e6, late / 1e6);
      assertThat(late - early).isLessThan(32e6);
      assertThat(service.log()).doesNotContain("\"ERROR\"", "OutOfMemory");
    }
  }

  private void load(Server service, double seconds) throws Exception {
    long end = System.nanoTime() + (long) (1e9 * seconds);
    IntFunction<Callable<Void>> client =
        first ->
            () -> {
              for (int turn = first; turn == first || System.nanoTime() < end; turn++) {
                counts.merge(send(service.port, turn % CLIENTS), 1, Integer::sum);
              }
              return null;
            };
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (Future<Void> each :
          clients.invokeAll(IntStream.range(0, CLIENTS).mapToObj(client).toList())) {
        each.get();
      }
    } finally {
      clients.shutdownNow();
    }
  }

  /** Gives what happened. */
  private String send(int port, int kind) throws Exception {
    return switch (kind) {
      case 0 -> post("small", port, COMPILE, SMALL, 200);
      case 1 -> post("large", port, COMPILE + "&timeoutMs=60000", large, 200);
      case 2 -> post("invalid", port, COMPILE, SMALL.replace("load", "lod"), 422);
      case 3 ->
          post("nested", port, COMPILE, "@g = external global " + "[1 x ".repeat(100_000), 422);
      case 4 -> post("late", port, COMPILE + "&timeoutMs=2", large, 504);
      case 5 -> post("endless", port, "/v1/run", ENDLESS, 504);
      case 6 -> begin("oversized", port, 100 << 20);
      default -> begin("abandoned", port, 2 * large.length());
    };
  }

  private String post(String name, int port, String target, String body, int status)
      throws Exception {
    HttpResponse<String> reply =
        Server.send(
            port,
            target,
            body,
            "Cache-Control",
            "no-cache",
            "Accept",
            "text/plain",
            "Content-Type",
            body.startsWith("{") ? "application/json" : "text/plain");
    assertThat(reply.statusCode()).as(() -> name + ": " + reply.body()).isIn(status, 503);
    if (reply.statusCode() == 200) {
      assertThat(reply.body().equals(results.computeIfAbsent(name, key -> reply.body())))
          .as("equal requests get equal IR")
          .isTrue();
    }
    return name + " " + reply.statusCode();
  }

  /** Announces a body, and hangs up before its end. */
  private String begin(String name, int port, int length) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      OutputStream out = socket.getOutputStream();
      out.write(
          "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
              .formatted(COMPILE, length)
              .getBytes(StandardCharsets.UTF_8));
      if (length > 64 << 20) {
        assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8))
            .isEqualTo("HTTP/1.1 413");
      } else {
        out.write(large.getBytes(StandardCharsets.UTF_8));
      }
    }
    return name;
  }

  /** What is alive once every worker is free and every request's memory is back. */
  private static double idleHeap(Server service) throws Exception {
    Server.await(
        "an idle service",
        () -> sum(service, "stride_(workers_active|queue_size|memory_in_flight_bytes)") == 0);
    service.collectGarbage();
    return sum(service, "jvm_memory_used_bytes\\{area=\"heap\"");
  }

  private static double sum(Server service, String metric) throws Exception {
    List<MatchResult> samples =
        Pattern.compile("(?m)^" + metric + ".* (?<value>\\S+)$")
            .matcher(Server.send(service.port, "/actuator/prometheus", null).body())
            .results()
            .toList();
    assertThat(samples).isNotEmpty();
    return samples.stream()
        .mapToDouble(each -> Double.parseDouble(each.group(each.groupCount())))
        .sum();
  }
}
