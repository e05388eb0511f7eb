package dev.stride.deployment;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import dev.stride.testing.Programs;
import java.io.IOException;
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
    Process process =
        new ProcessBuilder(Programs.require("promtool").toString(), verb, noun, file)
            .directory(PROMETHEUS.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  @Test
  void everyQueryOfTheDashboardAndEveryMetricOfTheRulesHasData() throws Exception {
    Path program = Programs.require("prometheus");
    List<String> queries =
        new ArrayList<>(
            JsonMapper.shared()
                .readTree(Server.DEPLOY.resolve("grafana/dashboard.json"))
                .findValuesAsString("expr"));
    assertThat(queries).hasSizeGreaterThan(20);
    Pattern.compile("(stride_\\w+|up)\\b(\\{.*?})?")
        .matcher(Files.readString(PROMETHEUS.resolve("alerts.yml")))
        .results()
        .forEach(metric -> queries.add(metric.group()));
    try (RunningService service = new RunningService();
        Server prometheus = prometheus(program, service)) {
      prometheus.awaitStatus("/-/ready", 200);
      for (String query : queries) {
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
              return hasData(
                  prometheus,
                  query
                      .replace("$job", "stride")
                      .replace("$instance", ".*")
                      .replace("$__rate_interval", "1m"));
            });
      }
    }
  }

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
    return !reply.at("/data/result/0/value/1").asString("NaN").equals("NaN");
  }

  private Server prometheus(Path program, RunningService service) throws IOException {
    int port = Server.freePort();
    Files.copy(PROMETHEUS.resolve("alerts.yml"), folder.resolve("alerts.yml"));
    String settings =
        Files.readString(PROMETHEUS.resolve("prometheus.yml"))
            .replace("stride:8081", "127.0.0.1:" + service.port())
            .replace("15s", "1s");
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
