package dev.stride.api.command;

import dev.stride.api.ComparisonResult;
import dev.stride.api.Diagnostic;
import dev.stride.api.Problem;
import dev.stride.api.client.ProblemException;
import dev.stride.api.client.StrideClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code stride-opt compare BEFORE AFTER} */
@Command(
    name = "stride-opt compare",
    description = "Runs the functions that two modules share on the same generated inputs.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "BEFORE", description = "The original module.")
  private String before = "";

  @Parameters(
      index = "1",
      paramLabel = "AFTER",
      description = "What a compiler made of it. Either may be - for standard input.")
  private String after = "";

  @Mixin private final Reports reports = new Reports();
  @Mixin final Connection connection = new Connection();

  private final Terminal terminal;

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    checkUsage();
    return finish(readAndCompare(List.of(Input.of(before), Input.of(after))), Reports.Sink.LOCAL);
  }

  void checkUsage() {
    if (before.equals("-") && after.equals("-")) {
      throw new IllegalArgumentException("standard input can be read only once");
    }
  }

  /** Prints the outcome, writes the reports, and returns the exit code. */
  int finish(Outcome outcome, Reports.Sink sink) {
    boolean isVerdict =
        Set.of(Status.OK, Status.DIFFERS, Status.INCONCLUSIVE).contains(outcome.status());
    (isVerdict ? terminal.out() : terminal.err()).print(outcome.log());
    return reports.finish(List.of(outcome), terminal, sink);
  }

  private Outcome readAndCompare(List<Input> inputs) throws InterruptedException {
    List<byte[]> texts = new ArrayList<>();
    for (Input input : inputs) {
      try {
        texts.add(new LlvmTools(terminal).decode(input.reportedName(), input.read(terminal)));
      } catch (LlvmTools.ConversionException failure) {
        return failure.outcome;
      } catch (IOException failure) {
        return Outcome.unreadable(input.reportedName(), "read it", failure);
      }
    }
    StrideClient.Settings settings = connection.settings(terminal);
    String name = inputs.get(1).reportedName();
    try {
      return judge(
          name,
          new StrideClient(settings)
              .compare(
                  texts.get(0),
                  texts.get(1),
                  connection.language,
                  connection.timeoutMs,
                  connection.distinctMemrefs));
    } catch (ProblemException refusal) {
      return refused(refusal.problem(), inputs.stream().map(Input::reportedName).toList(), texts);
    } catch (IOException failure) {
      return Connection.unreachable(name, settings, failure);
    }
  }

  /** Reports a failure on the module that it is about. */
  static Outcome refused(Problem problem, List<String> names, List<byte[]> texts) {
    int side = problem.detail().startsWith("in 'before'") ? 0 : 1;
    return Connection.refused(names.get(side), problem, texts.get(side));
  }

  static Outcome judge(String name, ComparisonResult result) {
    Status status = Status.of(result);
    String headline =
        status == Status.OK
            ? "agreed on " + result.runs() + " inputs" + proofs(result)
            : result.verdict() + ": " + result.reason();
    String log =
        Terminal.line(headline)
            + Messages.of(result)
            + unshared("before", result.onlyBefore())
            + unshared("after", result.onlyAfter())
            + warnings(result);
    List<Diagnostic> diagnostics =
        status == Status.OK ? List.of() : List.of(Outcome.error(result.verdict(), headline));
    return new Outcome(
        name,
        status,
        diagnostics,
        log,
        List.of(),
        result.metrics() == null ? 0 : result.metrics().totalMicros());
  }

  private static String proofs(ComparisonResult result) {
    if (result.proved()) {
      return ", and proved for all inputs";
    }
    long proved =
        result.functions().stream().filter(ComparisonResult.FunctionResult::proved).count();
    return proved == 0
        ? ""
        : ", and proved for %d of %d functions".formatted(proved, result.functions().size());
  }

  /** Each message says which of the two modules it is about. */
  private static String warnings(ComparisonResult result) {
    return Objects.requireNonNullElse(result.diagnostics(), List.<Diagnostic>of()).stream()
        .map(
            each ->
                Terminal.line(
                    "  %s: %s [%s]".formatted(each.severity(), each.message(), each.code())))
        .collect(Collectors.joining());
  }

  private static String unshared(String side, List<String> functions) {
    return functions.isEmpty()
        ? ""
        : Terminal.line("  only " + side + ": " + String.join(", ", functions));
  }
}
