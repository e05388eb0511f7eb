package dev.stride.api.command;

import dev.stride.api.Sarif;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that a CI system reads. */
final class Reports {
  @Option(names = "--sarif", paramLabel = "FILE", description = "Write the diagnostics as SARIF.")
  @Nullable String sarif;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write a test for each file and expectation as JUnit XML.")
  @Nullable String junit;

  /** Takes a report for a file that the user has named. */
  interface Sink {
    Sink LOCAL = (kind, file, content) -> write(Path.of(file), content);

    void accept(String kind, String file, byte[] content) throws IOException;
  }

  /** Writes them, whatever has happened, and gives the exit code. */
  int finish(List<Outcome> outcomes, Terminal terminal, Sink sink) {
    Status status = outcomes.stream().map(Outcome::status).reduce(Status.OK, Status::or);
    try {
      if (sarif != null) {
        sink.accept(
            "sarif",
            sarif,
            Sarif.write(
                StrideOpt.version(),
                outcomes.stream()
                    .map(each -> new Sarif.Findings(each.name(), each.diagnostics()))
                    .toList()));
      }
      if (junit != null) {
        sink.accept("junit", junit, JunitReport.of(outcomes));
      }
    } catch (IOException failure) {
      terminal.err().print(Outcome.unreadable("stride-opt", "write a report", failure).log());
      status = status.or(Status.USAGE);
    }
    // A print stream keeps a full disk or a closed pipe to itself.
    return (terminal.out().checkError() ? status.or(Status.USAGE) : status).code;
  }

  static void write(Path file, byte[] content) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Files.write(file, content);
  }
}
