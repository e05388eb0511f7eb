package dev.stride.api.command;

import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.Problem;
import dev.stride.api.client.ProblemException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs {@code stride-opt} in the service, for the shell command. It has the flags and the messages
 * of the jar, but touches no file and no network: its input is a request, and its output a reply.
 */
public final class ShellCommand {
  /** The routes of the service. A future fails with a {@link ProblemException} for a problem. */
  public interface Routes {
    CompletableFuture<CompileResponse> compile(
        byte[] ir, CompileRequest request, boolean usesCache);

    CompletableFuture<ComparisonResult> compare(
        byte[] before,
        byte[] after,
        @Nullable String language,
        @Nullable Long timeoutMs,
        boolean distinctMemrefs);
  }

  /** The flags of a command line that compiles. Requests share them, and none changes them. */
  public static final class Flags {
    private final CompileCommand command;

    private Flags(CompileCommand command) {
      this.command = command;
    }
  }

  private static final String DAMAGED = "the outcomes of the files are damaged";

  private final ShellRequest request;
  private final Routes routes;
  private final ShellReply reply = new ShellReply();
  private @Nullable Object command;

  private ShellCommand(ShellRequest request, Routes routes) {
    this.request = request;
    this.routes = routes;
  }

  /**
   * Returns the pieces of the reply. A failure of a route that is no problem is passed on.
   *
   * @param parsed a cache of flags by their arguments, since parsing them takes longer than a small
   *     compilation does
   */
  public static CompletableFuture<List<byte[]>> run(
      ShellRequest request, Routes routes, Map<List<String>, Flags> parsed) {
    ShellCommand run = new ShellCommand(request, routes);
    try {
      return run.start(parsed);
    } catch (IllegalArgumentException wrong) {
      return run.exit(
          StrideOpt.complain(run.reply.terminal, String.valueOf(wrong.getMessage()), Status.USAGE));
    }
  }

  /** Returns what the script needs to know of the flags and files, by the markers in its text. */
  public static Map<String, String> scriptSettings() {
    return Map.of(
        "@VALUE_FLAGS@",
        Subcommand.valueFlags().stream().sorted().collect(Collectors.joining(" | ")),
        "@IR_FILES@",
        Input.EXTENSIONS.stream().map(each -> "*" + each).collect(Collectors.joining(" | ")),
        "@LLVM_VERSION@",
        IrFormat.LLVM_VERSION);
  }

  private CompletableFuture<List<byte[]>> exit(int code) {
    return CompletableFuture.completedFuture(reply.exit(code));
  }

  private CompletableFuture<List<byte[]>> start(Map<List<String>, Flags> parsed) {
    int code = parse(parsed);
    if (command == null || request.step() == ShellRequest.Step.CHECK) {
      return exit(code);
    }
    for (int index = 0; index < request.inputs().size(); index++) {
      IrFormat format = IrFormat.of(request.inputs().get(index).content());
      if (format != IrFormat.TEXT) {
        reply.line(format == IrFormat.BITCODE ? "bitcode" : "bytecode", index + 1);
        return exit(0);
      }
    }
    return command instanceof CompareCommand compare
        ? compare(compare)
        : compile((CompileCommand) command);
  }

  /** Sets the command, unless the flags are wrong or ask for help, and returns the exit code. */
  private int parse(Map<List<String>, Flags> parsed) {
    Flags known = parsed.get(request.arguments());
    if (known != null) {
      command = known.command;
      return 0;
    }
    Subcommand line = Subcommand.of(request.arguments());
    // A command that goes into the cache must not keep this request's terminal and all it printed.
    Object flags =
        line.name().equals("compare")
            ? new CompareCommand(reply.terminal)
            : new CompileCommand(Terminal.NONE);
    CommandLine parser = StrideOpt.parser(flags, reply.terminal);
    int code =
        StrideOpt.execute(parser.setExecutionStrategy(this::keepUnlessHelp), line, reply.terminal);
    if (command instanceof CompileCommand compile) {
      parsed.put(request.arguments(), new Flags(compile));
    }
    return code;
  }

  private int keepUnlessHelp(CommandLine.ParseResult parsed) {
    if (!CommandLine.printHelpIfRequested(parsed)) {
      command = parsed.commandSpec().userObject();
    }
    return 0;
  }

  private void requireInputs(boolean areAsExpected) {
    if (!areAsExpected) {
      throw new IllegalArgumentException(
          "this copy of the command does not suit the service; download it again");
    }
  }

  private CompletableFuture<List<byte[]>> compile(CompileCommand compile) {
    ShellRequest.Step step = request.step();
    if (step == ShellRequest.Step.FINISH) {
      return exit(compile.finish(readOutcomes(), false, reply.terminal, reply::report));
    }
    boolean isOneFile = step == ShellRequest.Step.WHOLE;
    compile.checkUsage(request.relativeNames(), isOneFile);
    if (step == ShellRequest.Step.BEGIN) {
      reply.line("jobs", compile.jobs);
      return exit(0);
    }
    requireInputs(request.inputs().size() == 1 && request.relativeNames().size() == 1);
    ShellRequest.Source input = request.inputs().get(0);
    requireInputs(!isOneFile || compile.arguments.size() <= 1);
    return compileFile(compile, input, isOneFile)
        .thenApply(
            outcome -> {
              reply.terminal.err().print(outcome.log());
              if (isOneFile) {
                return reply.exit(
                    compile.finish(List.of(outcome), true, reply.terminal, reply::report));
              }
              reply.payload(
                  "outcome",
                  (JsonMapper.shared().writeValueAsString(outcome) + "\n")
                      .getBytes(StandardCharsets.UTF_8));
              return reply.exit(0);
            });
  }

  private List<Outcome> readOutcomes() {
    try {
      ObjectReader reader = JsonMapper.shared().readerFor(Outcome.class);
      List<Outcome> outcomes =
          request.outcomes().lines().map(line -> reader.<Outcome>readValue(line)).toList();
      if (outcomes.contains(null)) {
        throw new IllegalArgumentException(DAMAGED);
      }
      return outcomes;
    } catch (JacksonException malformed) {
      throw new IllegalArgumentException(DAMAGED, malformed);
    }
  }

  private CompletableFuture<Outcome> compileFile(
      CompileCommand compile, ShellRequest.Source input, boolean isOneFile) {
    if (input.error() != null) {
      return CompletableFuture.completedFuture(unread(input, input.error()));
    }
    ReplyJudge judge = new ReplyJudge(compile.flags, input.reportedName(), input.content());
    String name = input.name().equals("-") ? Input.STANDARD : input.name();
    String destination = compile.destinationOf(request.relativeNames().get(0), isOneFile);
    IrFormat format = destination == null ? null : compile.formatOf(destination);
    return routes
        .compile(
            input.content(),
            compile.flags.request(name, compile.connection),
            !compile.connection.isFresh)
        .thenApply(
            response -> {
              Outcome unwritten = write(input, response.ir(), response.language(), format);
              return unwritten != null ? unwritten : judge.of(response);
            })
        .exceptionally(failure -> judge.of(problemOf(failure)));
  }

  /** Adds a result to the reply if it is wanted, and returns null or the failure to do so. */
  private @Nullable Outcome write(
      ShellRequest.Source input, String ir, String language, @Nullable IrFormat format) {
    Outcome refusal = format == null ? null : format.refuse(input.reportedName(), language);
    if (format == null || refusal != null) {
      return refusal;
    } else if (ir.indexOf('\0') >= 0) {
      String reason = "the result has a NUL character, which a shell cannot hold; use the jar";
      return Outcome.failed(input.reportedName(), Status.USAGE, reason);
    } else if (format == IrFormat.TEXT) {
      reply.text(ir.getBytes(StandardCharsets.UTF_8));
    } else {
      reply.payload(format.encoder, ir.getBytes(StandardCharsets.UTF_8));
    }
    return null;
  }

  private static Problem problemOf(Throwable failure) {
    if (failure instanceof CompletionException wrapper) {
      if (wrapper.getCause() instanceof ProblemException refusal) {
        return refusal.problem();
      }
      throw wrapper;
    }
    throw new CompletionException(failure);
  }

  /** Describes an input that the script could not send. */
  private static Outcome unread(ShellRequest.Source input, String error) {
    String name = input.reportedName();
    return switch (error) {
      case "missing" ->
          Outcome.failed(name, Status.USAGE, "cannot read it: no such file or folder");
      case "too-large" ->
          Outcome.failed(name, Status.BAD_IR, "it is larger than the service takes");
      case "no-llvm-dis" -> IrFormat.BITCODE.lacksDecoder(name);
      case "no-mlir-opt" -> IrFormat.BYTECODE.lacksDecoder(name);
      case "undecodable" -> IrFormat.undecodable(name);
      default ->
          Outcome.failed(name, Status.USAGE, "cannot read it: it is a folder, or access is denied");
    };
  }

  private CompletableFuture<List<byte[]>> compare(CompareCommand compare) {
    compare.checkUsage();
    List<ShellRequest.Source> inputs = request.inputs();
    requireInputs(inputs.size() == 2);
    for (ShellRequest.Source input : inputs) {
      if (input.error() != null) {
        return exit(compare.finish(unread(input, input.error()), reply::report));
      }
    }
    List<String> names = inputs.stream().map(ShellRequest.Source::reportedName).toList();
    List<byte[]> texts = inputs.stream().map(ShellRequest.Source::content).toList();
    Connection flags = compare.connection;
    return routes
        .compare(texts.get(0), texts.get(1), flags.language, flags.timeoutMs, flags.distinctMemrefs)
        .thenApply(result -> CompareCommand.judge(names.get(1), result))
        .exceptionally(failure -> CompareCommand.refused(problemOf(failure), names, texts))
        .thenApply(outcome -> reply.exit(compare.finish(outcome, reply::report)));
  }
}
