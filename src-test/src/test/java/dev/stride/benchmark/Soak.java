package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Gauges;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Runs the clients of a CI farm against a heap of 1 GiB for ten minutes, or {@code SOAK_SECONDS}.
 * There may be no 500, no accepted member of a batch may be lost, and all gauges must end at 0.
 */
final class Soak {
  private static final int CLIENTS = 32;

  private Soak() {}

  static void run(Path jar) throws Exception {
    long seconds = Long.parseLong(System.getenv().getOrDefault("SOAK_SECONDS", "600"));
    long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
    Map<String, Integer> counts = new ConcurrentSkipListMap<>();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    Path log = Files.createTempDirectory("stride").resolve("soak.log");
    System.out.println("The service logs to " + log);
    try (ServiceProcess service = new ServiceProcess(jar, "-Xmx1g", "-Dlogging.file.name=" + log)) {
      List<Callable<Void>> clients =
          IntStream.range(0, CLIENTS)
              .<Callable<Void>>mapToObj(
                  number -> new FarmClient(URI.create(service.url()), number, end, counts))
              .toList();
      List<Future<Void>> ended = threads.invokeAll(clients);
      counts.forEach((event, count) -> System.out.printf("%-40s %,9d%n", event, count));
      for (Future<Void> client : ended) {
        client.get();
      }
      checkMetrics(service);
      assertThat(Files.readAllLines(log)).noneMatch(line -> line.contains(" ERROR "));
      assertThat(counts.keySet()).noneMatch(event -> event.endsWith(" 500"));
      assertThat(counts.keySet().stream().filter(event -> event.startsWith("member")))
          .containsExactly("member 200");
    } finally {
      threads.shutdownNow();
    }
  }

  private static void checkMetrics(ServiceProcess service)
      throws IOException, InterruptedException {
    // The last clients have only just hung up.
    Thread.sleep(2000);
    List<String> metrics;
    try (InputStream in = URI.create(service.url() + "/actuator/prometheus").toURL().openStream()) {
      metrics = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    metrics.stream()
        .filter(
            line ->
                line.matches("stride_(compilations|slow).*")
                    || Gauges.OF_WORK.stream().anyMatch(line::startsWith))
        .forEach(System.out::println);
    assertThat(metrics).containsAll(Gauges.OF_WORK.stream().map(gauge -> gauge + " 0.0").toList());
    assertThat(metrics)
        .filteredOn(line -> line.contains("outcome=\"fault\""))
        .isNotEmpty()
        .allMatch(line -> line.endsWith(" 0.0"));
  }
}
