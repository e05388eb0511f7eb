package dev.stride.deployment;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.stride.http.RunningService;
import dev.stride.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The files for Prometheus and Grafana, against a real Prometheus that scrapes the service. */
class MonitoringTest {
  private static final Path PROMETHEUS = Server.DEPLOY.resolve("prometheus");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"check, config, prometheus.yml", "test, rules, alerts.test.yml"})
  void promtoolPassesTheRules(String verb, String noun, String file) throws Exception {
    assertThat(Server.outputOf(PROMETHEUS, "promtool", verb, noun, file)).contains("SUCCESS");
  }

  /**
   * The service is scraped twice: as our own file has it, and as discovery by annotations would, in
   * one job with another Java program.
   */
  @Test
  void everyQueryOfTheDashboardAndEveryMetricOfTheRulesHasDataOfStrideAlone() throws Exception {
    Path program = Programs.require("prometheus");
    HttpServer neighbour = neighbour();
    try (RunningService service = new RunningService();
        Server prometheus = prometheus(program, service.port(), neighbour.getAddress().getPort())) {
      prometheus.awaitStatus("/-/ready", 200);
      Server.await(
          "the neighbour to have a rate",
          () -> hasData(prometheus, "count_over_time(cache_gets_total{cache='other'}[1m]) > 1"));
      for (String query : queries()) {
        Server.await(
            query,
            () -> {
              Server.send(
                  service.port(),
                  "/v1/compile?passes=mem2reg&validate",
                  SMALL
                      + SMALL.replace("@f", "@g").replace("load", "load volatile")
                      + "; "
                      + System.nanoTime());
              return hasData(prometheus, query);
            });
      }
    } finally {
      neighbour.stop(0);
    }
  }

  private static List<String> queries() throws IOException {
    List<String> panels =
        JsonMapper.shared()
            .readTree(Server.DEPLOY.resolve("grafana/dashboard.json"))
            .findValuesAsString("expr");
    assertThat(panels).hasSizeGreaterThan(20);
    List<String> queries = new ArrayList<>();
    for (String panel : panels) {
      String query = panel.replace("$instance", ".*").replace("$__rate_interval", "1m");
      queries.add(query.replace("$job", "stride").replace("$namespace", ".*"));
      queries.add(query.replace("$job", "pods").replace("$namespace", "ci"));
    }
    Pattern.compile("stride_\\w+(\\{.*?})?")
        .matcher(Files.readString(PROMETHEUS.resolve("alerts.yml")))
        .results()
        .forEach(metric -> queries.add(metric.group()));
    return queries;
  }

  /** Whether the result has values, and all of them are finite. */
  private static boolean hasData(Server prometheus, String query) throws Exception {
    JsonNode reply =
        JsonMapper.shared()
            .readTree(
                Server.send(
                        prometheus.port,
                        "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8),
                        null)
                    .body());
    assertThat(reply.get("status").asString()).as(reply.toString()).isEqualTo("success");
    JsonNode series = reply.at("/data/result");
    return !series.isEmpty()
        && series
            .valueStream()
            .noneMatch(each -> each.at("/value/1").asString().matches("NaN|.Inf"));
  }

  /** Serves Micrometer's own metrics with values that spoil any query that takes them in. */
  private static HttpServer neighbour() throws IOException {
    byte[] metrics =
        """
        cache_gets_total{cache="other",result="hit"} +Inf
        jvm_memory_used_bytes{area="heap"} +Inf
        jvm_memory_max_bytes{area="heap"} +Inf
        """
            .getBytes(UTF_8);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
          exchange.sendResponseHeaders(200, metrics.length);
          exchange.getResponseBody().write(metrics);
          exchange.close();
        });
    server.start();
    return server;
  }

  private Server prometheus(Path program, int service, int neighbour) throws IOException {
    int port = Server.freePort();
    Files.copy(PROMETHEUS.resolve("alerts.yml"), folder.resolve("alerts.yml"));
    String settings =
        Files.readString(PROMETHEUS.resolve("prometheus.yml"))
                .replace("stride:8081", "127.0.0.1:" + service)
                .replace("15s", "1s")
            + """
              - job_name: pods
                metrics_path: /actuator/prometheus
                static_configs:
                  - targets: ["127.0.0.1:%d", "127.0.0.1:%d"]
                    labels: { namespace: ci }
            """
                .formatted(service, neighbour);
    Path file = Files.writeString(folder.resolve("prometheus.yml"), settings);
    return new Server(
        folder,
        port,
        program,
        "--config.file=" + file,
        "--storage.tsdb.path=" + folder.resolve("data"),
        "--web.listen-address=127.0.0.1:" + port);
  }
}
