package dev.stride.api.launcher;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs one command of a compiler. The command always runs as it was typed, so that its diagnostics,
 * side files and exit code are the compiler's own. If Stride has improved a source, a silent run on
 * the new IR then replaces the output. {@code launcher.sh} takes the same steps.
 */
public final class Launcher {
  private static final List<String> QUIET = List.of("-w", "-Qunused-arguments");
  private static final List<String> WHOLE_LOOPS_AS_IR =
      List.of("-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-S", "-emit-llvm");

  private final List<String> command;
  private final Plan plan;
  private final Optimizer optimizer;
  private final OutputStream out;
  private final Consumer<String> notes;

  public Launcher(
      List<String> command, Optimizer optimizer, OutputStream out, Consumer<String> notes) {
    this.command = command;
    this.plan = Plan.of(command);
    this.optimizer = optimizer;
    this.out = out;
    this.notes = notes;
  }

  /** Returns the compiler's exit code. Throws {@link IOException} if that cannot be started. */
  public int run() throws IOException, InterruptedException {
    if (plan.sources().isEmpty()
        || !plan.sources().stream().allMatch(at -> new File(command.get(at)).isFile())) {
      return runAsTyped(Redirect.INHERIT);
    }
    Path folder = Files.createTempDirectory("stride-opt");
    try {
      Map<Integer, Path> replacements = optimizeSources(folder);
      return replacements.isEmpty() ? runAsTyped(Redirect.INHERIT) : build(replacements, folder);
    } catch (GiveUpException cause) {
      return noted(runAsTyped(Redirect.INHERIT), String.valueOf(cause.getMessage()));
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  /** A command that fails has its own message, which ours would only hide. */
  private int noted(int code, String cause) {
    if (code == 0) {
      notes.accept("compiled " + command.get(plan.sources().get(0)) + " without Stride: " + cause);
    }
    return code;
  }

  /** Returns the IR that stands in for sources, by their positions. */
  private Map<Integer, Path> optimizeSources(Path folder)
      throws IOException, InterruptedException, GiveUpException {
    Map<Integer, Path> all = new HashMap<>();
    Map<Integer, Path> improved = new HashMap<>();
    for (int at : plan.sources()) {
      // The driver names its output after its input.
      String stem = Path.of(command.get(at)).getFileName().toString().replaceFirst("\\.[^.]*$", "");
      Path ir = Files.createDirectory(folder.resolve(Integer.toString(at))).resolve(stem + ".ll");
      if (!succeedsSilently(frontEnd(at, ir, folder), Redirect.DISCARD) || !Files.exists(ir)) {
        throw new GiveUpException("the compiler does not emit LLVM IR");
      }
      all.put(at, ir);
      if (optimizer.optimize(ir)) {
        improved.put(at, ir);
      }
    }
    // The back end runs without -x, so no source that needs it can stay.
    return improved.isEmpty() || plan.languages().isEmpty() ? improved : all;
  }

  private int build(Map<Integer, Path> replacements, Path folder)
      throws IOException, InterruptedException {
    Path printed = folder.resolve("stdout");
    Redirect toFile = Redirect.to(printed.toFile());
    int code = runAsTyped(toFile);
    if (code == 0 && !succeedsSilently(backEnd(replacements, folder), toFile)) {
      // A compiler that fails removes its output.
      code =
          noted(
              succeedsSilently(command, toFile) ? 0 : 1,
              "the compiler cannot build the result; it may be too old, or need -lgomp");
    }
    Files.copy(printed, out);
    return code;
  }

  /** Of flags that contradict each other the last counts, so the user's can all stay. */
  private List<String> frontEnd(int source, Path ir, Path folder) {
    List<String> line = withoutSideEffects(folder);
    plan.sources().stream().filter(at -> at != source).forEach(at -> line.set(at, "-w"));
    if (plan.lowersLevel()) {
      line.add("-O2");
    }
    if (plan.mayUsePch()) {
      // The run as typed still checks the header.
      line.addAll(List.of("-Xclang", "-fno-validate-pch"));
    }
    line.addAll(WHOLE_LOOPS_AS_IR);
    line.addAll(List.of("-o", ir.toString()));
    return line;
  }

  private List<String> backEnd(Map<Integer, Path> replacements, Path folder) {
    List<String> line = withoutSideEffects(folder);
    replacements.forEach((at, ir) -> line.set(at, ir.toString()));
    plan.languages().forEach(at -> line.set(at, line.get(at).startsWith("-x") ? "-xnone" : "none"));
    return line;
  }

  private List<String> withoutSideEffects(Path folder) {
    List<String> line = new ArrayList<>(command);
    line.addAll(QUIET);
    if (plan.writesDependencies()) {
      line.addAll(List.of("-MF", folder.resolve("dependencies").toString()));
    }
    return line;
  }

  private int runAsTyped(Redirect output) throws IOException, InterruptedException {
    return new ProcessBuilder(command).inheritIO().redirectOutput(output).start().waitFor();
  }

  private static boolean succeedsSilently(List<String> line, Redirect output)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(line).redirectOutput(output).redirectError(Redirect.DISCARD).start();
    process.getOutputStream().close();
    return process.waitFor() == 0;
  }
}
