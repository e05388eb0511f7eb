package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import dev.stride.testing.Llvm;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the suite under {@code resources/lit} with LLVM's lit, and the shell command in its lines.
 */
class LitTest {
  @Test
  void everyFilePasses(@TempDir Path folder) throws IOException, InterruptedException {
    Path lit = Llvm.require("lit");
    Path tools = Llvm.require("FileCheck").getParent();
    long files =
        Resources.files("lit").stream().filter(each -> !each.endsWith("lit.cfg.py")).count();
    try (RunningService service = new RunningService()) {
      Path commands = Files.createDirectory(folder.resolve("bin"));
      Path command = Shell.download(service, commands.resolve("stride-opt"));
      assertThat(command.toFile().setExecutable(true)).isTrue();
      ProcessBuilder builder =
          new ProcessBuilder(
              lit.toString(),
              "--verbose",
              "--path=" + commands,
              "--path=" + tools,
              "-Dscratch=" + folder.resolve("scratch"),
              Resources.path("lit").toString());
      builder.environment().put("STRIDE_SERVER", service.address().toString());
      Process process = builder.redirectErrorStream(true).start();
      String log = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(log).isZero();
      assertThat(log).contains("Passed: " + files + " ");
    }
  }
}
