package dev.stride.api.command;

import dev.stride.api.Problem;
import dev.stride.api.client.StrideClient;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that both commands have for the service and the request. */
final class Connection {
  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "The service. Default: STRIDE_SERVER, or http://localhost:8080.")
  @Nullable String server;

  @Option(
      names = "--api-key",
      paramLabel = "KEY",
      description = "Default: STRIDE_API_KEY, which other users cannot see.")
  @Nullable String apiKey;

  @Option(
      names = "--retry-for",
      paramLabel = "SECONDS",
      description = "How long to try again after a 429 or a 503. Default: 120.")
  int retrySeconds = 120;

  @Option(names = "--no-cache", description = "Compile afresh.")
  boolean isFresh;

  @Option(names = "--timeout-ms", paramLabel = "N", description = "The deadline of each request.")
  @Nullable Long timeoutMs;

  @Option(
      names = "--language",
      paramLabel = "llvm|mlir",
      description = "Default: told from the text.")
  @Nullable String language;

  @Option(
      names = "--distinct-memrefs",
      description = "When comparing or validating, assume that memref arguments never overlap.")
  boolean distinctMemrefs;

  /** Throws {@link IllegalArgumentException} if the server or the key is malformed. */
  StrideClient.Settings settings(Terminal terminal) {
    String address =
        server != null
            ? server
            : Objects.requireNonNullElse(
                terminal.variable("STRIDE_SERVER"), "http://localhost:8080");
    return new StrideClient.Settings(
        URI.create(address),
        apiKey != null ? apiKey : terminal.variable("STRIDE_API_KEY"),
        Duration.ofSeconds(retrySeconds),
        !isFresh);
  }

  static Outcome unreachable(String name, StrideClient.Settings settings, IOException failure) {
    String cause = Objects.requireNonNullElse(failure.getMessage(), "it cannot be connected to");
    return Outcome.failed(
        name,
        Status.UNREACHABLE,
        "no answer from "
            + settings.server().getHost()
            + (settings.server().getPort() < 0 ? "" : ":" + settings.server().getPort())
            + ": "
            + cause
            + "; see --server");
  }

  static Outcome refused(String name, Problem problem, byte[] text) {
    return problem.status() == 401
        ? Outcome.failed(
            name,
            Status.UNAUTHORIZED,
            "the service needs a valid API key; set STRIDE_API_KEY or --api-key")
        : Outcome.failed(name, Status.of(problem), problem.findings(), text)
            .withLog(Messages.of(problem.validation()));
  }
}
