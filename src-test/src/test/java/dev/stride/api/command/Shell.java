package dev.stride.api.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.http.RunningService;
import dev.stride.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The shell command as a service serves it, run in a folder. */
record Shell(String shell, Path script, Path folder, Map<String, String> environment) {
  static Path download(RunningService service, Path file) throws IOException {
    Programs.require("curl");
    try (InputStream served = service.address().resolve("/stride-opt").toURL().openStream()) {
      return Files.write(file, served.readAllBytes());
    }
  }

  Shell with(String variable, Object value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value.toString());
    return new Shell(shell, script, folder, changed);
  }

  /** Runs it, and checks that it leaves nothing in its temporary folder. */
  Invocation run(String input, Object... arguments) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory(script.getParent(), "run");
    Path temporary = Files.createDirectory(scratch.resolve("t \"m\\p"));
    List<String> command =
        new ArrayList<>(List.of(Programs.require(shell).toString(), script.toString()));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectInput(Files.writeString(scratch.resolve("in"), input).toFile())
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile());
    builder.environment().putAll(environment);
    builder.environment().put("TMPDIR", temporary.toString());
    int code = builder.start().waitFor();
    assertThat(temporary).isEmptyDirectory();
    return new Invocation(
        code, Files.readString(scratch.resolve("out")), Files.readString(scratch.resolve("err")));
  }
}
