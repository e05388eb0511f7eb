package dev.stride.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import dev.stride.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jobs in the docs, as they stand there. */
class CiJobsTest {
  private static final Path DOCS = Path.of("../docs/ci.md");

  private static RunningService service;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    service = new RunningService("stride.access.keys.job=secret");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  static List<String> scripts() throws IOException {
    List<String> scripts =
        Pattern.compile("(?m)^( +)- (?:run: )?\\|\n((?:\\1  .*\n)+)")
            .matcher(Files.readString(DOCS))
            .results()
            .map(match -> match.group(2))
            .toList();
    assertThat(scripts).hasSize(4);
    return scripts;
  }

  @Test
  void actionlintPassesTheWorkflow() throws Exception {
    Matcher workflow =
        Pattern.compile("(?s)```yaml\n(name:.*?)```").matcher(Files.readString(DOCS));
    assertThat(workflow.find()).isTrue();
    Files.writeString(folder.resolve("ir.yaml"), workflow.group(1));
    assertThat(Server.outputOf(folder, "actionlint", "ir.yaml")).isEmpty();
  }

  @ParameterizedTest(name = "job {index}")
  @MethodSource("scripts")
  void aJobPassesOnGoodIrAndNamesWhatIsBad(String script) throws Exception {
    Programs.require("curl");
    Files.writeString(
        Files.createDirectory(folder.resolve("ir")).resolve("a, b;c.ll"), RunningService.SMALL);
    run(script, 0);
    Files.writeString(folder.resolve("ir/b.ll"), RunningService.SMALL.replace("load", "lod"));
    assertThat(run(script, 1)).contains("ir/b.ll:4:8: error:");
  }

  private String run(String script, int exitCode) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().put("STRIDE_SERVER", "http://127.0.0.1:" + service.port());
    builder.environment().put("STRIDE_API_KEY", "secret");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
    return output;
  }
}
