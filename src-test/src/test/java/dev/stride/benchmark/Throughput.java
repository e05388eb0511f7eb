package dev.stride.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Requests a second and their 99th percentile under {@code hey}, beside as many clients that each
 * start one opt process after another. The clients share the cores with what they measure.
 */
final class Throughput {
  private static final int SECONDS = 10;
  private static final int CLIENTS = 2 * Runtime.getRuntime().availableProcessors();

  private record Rate(double perSecond, double slowSeconds) {}

  private Throughput() {}

  static void measure(ServiceProcess service) throws IOException, InterruptedException {
    measure(service, Inputs.of("small"));
    measure(service, Inputs.of("large"));
  }

  private static void measure(ServiceProcess service, List<String> modules)
      throws IOException, InterruptedException {
    service.warmUp(modules, "mem2reg", Races.WARM_UP);
    Path file = Files.createTempFile("stride", ".ll");
    try {
      for (String ir : modules) {
        Files.writeString(file, ir);
        Rate ours = underLoad(service, file);
        Rate theirs = ofProcesses(file);
        System.out.printf(
            "%4d kB, %d clients: %5.0f a second, p99 %5.1f ms; opt %4.0f a second, p99 %5.1f ms; %4.1fx%n",
            ir.length() / 1000,
            CLIENTS,
            ours.perSecond,
            1000 * ours.slowSeconds,
            theirs.perSecond,
            1000 * theirs.slowSeconds,
            ours.perSecond / theirs.perSecond);
      }
    } finally {
      Files.delete(file);
    }
  }

  private static Rate underLoad(ServiceProcess service, Path file) throws IOException {
    Process hey =
        new ProcessBuilder(
                Programs.require("hey").toString(),
                "-z=" + SECONDS + "s",
                "-c=" + CLIENTS,
                "-m=POST",
                "-D=" + file,
                "-T=text/plain",
                "-A=text/plain",
                "-H=Cache-Control: no-cache",
                "-disable-compression",
                service.url() + "/v1/compile?passes=mem2reg")
            .start();
    String report = new String(hey.getInputStream().readAllBytes(), UTF_8);
    assertThat(report).contains("[200]").doesNotContainPattern("\\[[345]\\d\\d]\t\\d+ resp|Error");
    return new Rate(numberAfter("Requests/sec:", report), numberAfter("99% in", report));
  }

  private static double numberAfter(String label, String report) {
    Matcher number = Pattern.compile(label + "\\s+([\\d.]+)").matcher(report);
    assertThat(number.find()).as(report).isTrue();
    return Double.parseDouble(number.group(1));
  }

  private static Rate ofProcesses(Path file) throws InterruptedException {
    Queue<Double> times = new ConcurrentLinkedQueue<>();
    long start = System.nanoTime();
    Callable<Void> client =
        () -> {
          while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(SECONDS)) {
            times.add(Races.timePeer(List.of("opt", "-passes=mem2reg", "-S"), file));
          }
          return null;
        };
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    assertThat(clients.invokeAll(Collections.nCopies(CLIENTS, client)))
        .allSatisfy(each -> assertThat(each).succeedsWithin(Duration.ZERO));
    clients.shutdown();
    List<Double> sorted = times.stream().sorted().toList();
    return new Rate(
        1e9 * sorted.size() / (System.nanoTime() - start), sorted.get(sorted.size() * 99 / 100));
  }
}
