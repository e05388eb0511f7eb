package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.CompileResponse;
import dev.stride.api.client.ProblemException;
import dev.stride.api.client.StrideClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles one local file after another, on any thread. */
final class FileJob {
  private final Terminal terminal;
  private final CompileCommand command;
  private final boolean isOneFile;
  private final StrideClient.Settings settings;
  private final StrideClient client;
  private final LlvmTools tools;
  private volatile Status hopeless = Status.OK;

  FileJob(Terminal terminal, CompileCommand command, boolean isOneFile) {
    this.terminal = terminal;
    this.command = command;
    this.isOneFile = isOneFile;
    this.settings = command.connection.settings(terminal);
    this.client = new StrideClient(settings);
    this.tools = new LlvmTools(terminal);
  }

  Outcome run(Input input) throws InterruptedException {
    if (hopeless != Status.OK) {
      return new Outcome(input.reportedName(), hopeless, List.of(), "", List.of(), 0);
    }
    try {
      Outcome outcome = compile(input, tools.decode(input.reportedName(), input.read(terminal)));
      if (outcome.status().isHopeless()) {
        hopeless = outcome.status();
      }
      return outcome;
    } catch (LlvmTools.ConversionException failure) {
      return failure.outcome;
    } catch (IOException failure) {
      return Outcome.unreadable(input.reportedName(), "read it", failure);
    }
  }

  private Outcome compile(Input input, byte[] text)
      throws InterruptedException, LlvmTools.ConversionException {
    ReplyJudge judge = new ReplyJudge(command.flags, input.reportedName(), text);
    CompileResponse response;
    try {
      response = client.compile(text, command.flags.request(input.name(), command.connection));
    } catch (ProblemException refusal) {
      return judge.of(refusal.problem());
    } catch (IOException failure) {
      return Connection.unreachable(input.reportedName(), settings, failure);
    }
    Outcome unwritten = write(input, response.ir(), response.language());
    return unwritten != null ? unwritten : judge.of(response);
  }

  /** Writes a result where the flags say, and returns null or the failure to do so. */
  private @Nullable Outcome write(Input input, String ir, String language)
      throws InterruptedException, LlvmTools.ConversionException {
    String destination = command.destinationOf(input.relative().toString(), isOneFile);
    if (destination == null) {
      return null;
    }
    IrFormat format = command.formatOf(destination);
    Outcome refusal = format.refuse(input.reportedName(), language);
    if (refusal != null) {
      return refusal;
    }
    try {
      byte[] content = tools.encode(input.reportedName(), ir.getBytes(UTF_8), format);
      if (destination.equals("-")) {
        terminal.out().write(content);
      } else {
        Reports.write(Path.of(destination), content);
      }
      return null;
    } catch (IOException failure) {
      return Outcome.unreadable(input.reportedName(), "write its result", failure);
    }
  }
}
