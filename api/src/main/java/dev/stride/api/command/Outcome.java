package dev.stride.api.command;

import dev.stride.api.Diagnostic;
import dev.stride.api.Metrics;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * What came of one file or one expectation, as the reports need it.
 *
 * @param log what is printed about it
 * @param passes those that ran on it
 */
record Outcome(
    String name,
    Status status,
    List<Diagnostic> diagnostics,
    String log,
    List<Metrics.PassMetrics> passes,
    long micros) {
  /** An outcome may have been to the shell command and back, so its parts are checked. */
  Outcome {
    Objects.requireNonNull(name);
    Objects.requireNonNull(status);
    Objects.requireNonNull(log);
    diagnostics = List.copyOf(diagnostics);
    passes = List.copyOf(passes);
    diagnostics.forEach(Outcome::requireWhole);
    for (Metrics.PassMetrics pass : passes) {
      Objects.requireNonNull(pass.name());
      pass.counters().values().forEach(Objects::requireNonNull);
    }
  }

  private static void requireWhole(Diagnostic diagnostic) {
    Objects.requireNonNull(diagnostic.severity());
    Objects.requireNonNull(diagnostic.code());
    Objects.requireNonNull(diagnostic.message());
    if (diagnostic.source() != null) {
      Objects.requireNonNull(diagnostic.source().file());
    }
  }

  static Diagnostic error(String code, String message) {
    return new Diagnostic("error", code, message, null, null, null, null);
  }

  static Outcome failed(String name, Status status, String message) {
    return failed(name, status, List.of(error(status.spelling(), message)), new byte[0]);
  }

  static Outcome failed(String name, Status status, List<Diagnostic> diagnostics, byte[] text) {
    return new Outcome(
        name, status, diagnostics, new Messages(name, text).of(diagnostics), List.of(), 0);
  }

  static Outcome unreadable(String name, String action, IOException failure) {
    String cause =
        failure instanceof java.nio.file.NoSuchFileException
            ? "no such file or folder"
            : failure.toString();
    return failed(name, Status.USAGE, "cannot " + action + ": " + cause);
  }

  Outcome withLog(String more) {
    return new Outcome(name, status, diagnostics, log + more, passes, micros);
  }
}
