package dev.stride.api.command;

import dev.stride.api.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stride-opt FILE...} */
@Command(
    name = "stride-opt",
    customSynopsis = {
      "stride-opt [FLAG]... [FILE|FOLDER]...",
      "       stride-opt compare [FLAG]... BEFORE AFTER",
      "       stride-opt cc COMPILER [ARGUMENT]..."
    },
    description = {
      "Runs passes on LLVM IR or MLIR in a Stride service. A flag may have one dash or two.",
      "cc runs clang or flang, and sends the loops through polly-opt on the way. Of the flags, it takes only --server, --api-key and --retry-for, which stand before cc."
    })
final class CompileCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE|FOLDER",
      description =
          "A folder stands for all its .ll, .mlir and .pto files. Default: standard input.")
  List<String> arguments = new ArrayList<>();

  @Mixin final CompileFlags flags = new CompileFlags();

  @Option(
      names = "-o",
      paramLabel = "FILE",
      description =
          "Where the result of one file goes. Default: standard output. A name in .bc or .mlirbc gets bitcode or bytecode.")
  private @Nullable String output;

  @Option(
      names = "--output-dir",
      paramLabel = "FOLDER",
      description = "Where the results of many go. Without it they are only checked.")
  private @Nullable String outputFolder;

  @Option(names = "--disable-output", description = "Write no IR.")
  private boolean isSilent;

  @Option(
      names = "--expect",
      paramLabel = "'PASS.COUNTER>=N'",
      description = "Fail unless the counter, summed over all files, is so.")
  private List<Expectation> expectations = new ArrayList<>();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "How many files are sent at once. Default: 4.")
  int jobs = 4;

  @Mixin private final Reports reports = new Reports();
  @Mixin final Connection connection = new Connection();

  private final Terminal terminal;

  CompileCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    List<Input> inputs = inputs();
    boolean isOneFile =
        inputs.size() == 1
            && arguments.stream().noneMatch(each -> Files.isDirectory(Path.of(each)));
    checkUsage(inputs.stream().map(each -> each.relative().toString()).toList(), isOneFile);
    FileJob job = new FileJob(terminal, this, isOneFile);
    return finish(compileAll(inputs, job), isOneFile, terminal, Reports.Sink.LOCAL);
  }

  /** Checks the flags against the names that the inputs would have in an output folder. */
  void checkUsage(List<String> names, boolean isOneFile) {
    flags.check();
    require(Collections.frequency(arguments, "-") <= 1, "standard input can be read only once");
    require(jobs >= 1 && jobs <= 256, "--jobs must be from 1 to 256");
    require(
        output == null || (isOneFile && outputFolder == null),
        "-o takes the result of one file; for more, give --output-dir alone");
    require(
        isSilent || outputFolder == null || Set.copyOf(names).size() == names.size(),
        "two results would have one name in --output-dir; give the folder that holds both files");
  }

  /**
   * Returns the file for the result of an input, {@code -} for standard output, or null for none.
   */
  @Nullable String destinationOf(String relative, boolean isOneFile) {
    if (isSilent || (outputFolder == null && !isOneFile)) {
      return null;
    }
    return outputFolder != null
        ? outputFolder + "/" + relative
        : Objects.requireNonNullElse(output, "-");
  }

  /** Unlike opt, this writes text unless the file's name or a flag asks for something else. */
  IrFormat formatOf(String destination) {
    return flags.emitBytecode
        ? IrFormat.BYTECODE
        : flags.emitText ? IrFormat.TEXT : IrFormat.ofName(destination);
  }

  /** Checks the expectations, writes the reports, and returns the exit code. */
  int finish(List<Outcome> files, boolean isOneFile, Terminal to, Reports.Sink sink) {
    List<Outcome> outcomes = new ArrayList<>(files);
    if (!isOneFile) {
      to.err().println(summary(outcomes));
    }
    // A sum that lacks a file proves nothing.
    if (outcomes.stream()
        .allMatch(each -> each.status().compareTo(Status.EXPECTATION_FAILED) <= 0)) {
      List<Metrics.PassMetrics> runs =
          outcomes.stream().flatMap(each -> each.passes().stream()).toList();
      for (Expectation expectation : expectations) {
        Outcome checked = expectation.check(runs);
        to.err().print(checked.log());
        outcomes.add(checked);
      }
    }
    return reports.finish(outcomes, to, sink);
  }

  private List<Input> inputs() throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (String argument : arguments.isEmpty() ? List.of("-") : arguments) {
      List<Input> found = Input.under(argument);
      require(!found.isEmpty(), "there is no .ll, .mlir or .pto file under " + argument);
      inputs.addAll(found);
    }
    return inputs;
  }

  /** Prints in the order of the inputs, whichever ends first. */
  private List<Outcome> compileAll(List<Input> inputs, FileJob job)
      throws InterruptedException, ExecutionException {
    ProgressBar progress = new ProgressBar(terminal, inputs.size());
    ExecutorService threads = Executors.newFixedThreadPool(jobs);
    try {
      List<Future<Outcome>> pending = new ArrayList<>();
      for (Input input : inputs) {
        pending.add(
            threads.submit(
                () -> {
                  Outcome outcome = job.run(input);
                  progress.advance();
                  return outcome;
                }));
      }
      List<Outcome> outcomes = new ArrayList<>();
      for (Future<Outcome> next : pending) {
        outcomes.add(next.get());
        progress.print(next.get().log());
      }
      return outcomes;
    } finally {
      threads.shutdownNow();
    }
  }

  private static String summary(List<Outcome> outcomes) {
    Map<Status, Long> counts =
        outcomes.stream()
            .collect(Collectors.groupingBy(Outcome::status, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey().spelling())
        .collect(
            Collectors.joining(
                ", ", outcomes.size() + (outcomes.size() == 1 ? " file: " : " files: "), ""));
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new IllegalArgumentException(complaint);
    }
  }
}
