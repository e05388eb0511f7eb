package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.CompileResponse;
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
    ReplyJudge judge = new ReplyJudge(flags, input.reportedName(), text);
    CompileResponse response;
    try {
      response = client.compile(text, flags.request(input.name(), connection));
    } catch (ProblemException refusal) {
      return judge.of(refusal.problem());
    } catch (IOException failure) {
      return Connection.unreachable(input.reportedName(), settings, failure);
    }
    try {
      sink.accept(input, response.ir().getBytes(UTF_8));
    } catch (IOException failure) {
      return Outcome.unreadable(input.reportedName(), "write its result", failure);
    }
    return judge.of(response);
  }
}
