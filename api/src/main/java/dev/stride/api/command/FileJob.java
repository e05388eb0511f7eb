package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import dev.stride.api.client.ProblemException;
import dev.stride.api.client.StrideClient;
import java.io.IOException;
import java.util.List;

/** Compiles one file after another, on any thread. */
final class FileJob {
  /** Where results go. */
  interface Sink {
    void accept(Input input, byte[] ir) throws IOException;
  }

  private final Terminal terminal;
  private final Connection connection;
  private final StrideClient.Settings settings;
  private final StrideClient client;
  private final CompileFlags flags;
  private final Sink sink;
  private volatile Status hopeless = Status.OK;

  FileJob(Terminal terminal, Connection connection, CompileFlags flags, Sink sink) {
    this.terminal = terminal;
    this.connection = connection;
    this.settings = connection.settings(terminal);
    this.client = new StrideClient(settings);
    this.flags = flags;
    this.sink = sink;
  }

  Outcome run(Input input) throws InterruptedException {
    if (hopeless != Status.OK) {
      return new Outcome(input.reportedName(), hopeless, List.of(), "", List.of(), 0);
    }
    try {
      Outcome outcome = compile(input, input.read(terminal));
      if (outcome.status().isHopeless()) {
        hopeless = outcome.status();
      }
      return outcome;
    } catch (IOException failure) {
      return Outcome.unreadable(input.reportedName(), "read it", failure);
    }
  }

  private Outcome compile(Input input, byte[] text) throws InterruptedException {
    CompileResponse response;
    try {
      response = client.compile(text, flags.request(input.name(), connection));
    } catch (ProblemException refusal) {
      return Connection.refused(input.reportedName(), refusal.problem(), text);
    } catch (IOException failure) {
      return Connection.unreachable(input.reportedName(), settings, failure);
    }
    try {
      sink.accept(input, response.ir().getBytes(UTF_8));
    } catch (IOException failure) {
      return Outcome.unreadable(input.reportedName(), "write its result", failure);
    }
    return judge(input.reportedName(), text, response);
  }

  private Outcome judge(String name, byte[] text, CompileResponse response) {
    List<Diagnostic> diagnostics = flags.select(response);
    boolean hasError = diagnostics.stream().anyMatch(each -> each.severity().equals("error"));
    Status status =
        Status.of(response.validation()).or(hasError ? Status.EXPECTATION_FAILED : Status.OK);
    StringBuilder log =
        new StringBuilder(new Messages(name, text).of(diagnostics))
            .append(Messages.of(response.validation()));
    String banner =
        response.language().equals("mlir")
            ? "// -----// IR Dump After %s //----- //\n"
            : "; *** IR Dump After %s ***\n";
    response
        .snapshots()
        .forEach(
            snapshot -> log.append(banner.replace("%s", snapshot.pass())).append(snapshot.ir()));
    // As with opt, what the printing passes write goes to standard error.
    log.append(response.output());
    return new Outcome(
        name,
        status,
        diagnostics,
        log.toString(),
        response.metrics().passes(),
        response.metrics().totalMicros());
  }
}
