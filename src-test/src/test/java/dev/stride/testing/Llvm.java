package dev.stride.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the tools of LLVM 22, which the tests use as their oracle. */
public final class Llvm {
  /** What a tool did. */
  public record Run(int status, String out, String err) {
    /** What it printed, provided that it neither failed nor complained. */
    public String clean() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out;
    }
  }

  /** How clang is asked for IR. {@code RAW} is what it hands to its own optimiser. */
  public static final String RAW = "-O2 -Xclang -disable-llvm-passes -fno-discard-value-names";

  private static final Optional<Path> TOOLS = findTools();

  private Llvm() {}

  private static Optional<Path> findTools() {
    try {
      Process config = new ProcessBuilder("llvm-config-22", "--bindir").start();
      Path folder = Path.of(new String(config.getInputStream().readAllBytes(), UTF_8).strip());
      return Optional.of(folder)
          .filter(
              each ->
                  Stream.of("clang", "mlir-opt")
                      .allMatch(tool -> Files.isExecutable(each.resolve(tool))));
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  /** Skips the calling tests with a notice if LLVM is missing, except in CI, where they fail. */
  public static void require() {
    if (TOOLS.isEmpty()) {
      Programs.skip(
          "LLVM 22 with clang and mlir-opt was not found (llvm-config-22 must be on the PATH)");
    }
  }

  /** Likewise for a tool that Debian has in a package of its own, {@code llvm-22-tools}. */
  public static Path require(String tool) {
    require();
    Path path = Path.of(executable(tool));
    if (!Files.isExecutable(path)) {
      Programs.skip(tool + " was not found among the tools of LLVM 22");
    }
    return path;
  }

  public static String executable(String tool) {
    return TOOLS
        .orElseThrow(() -> new IllegalStateException("llvm-config-22 is not on the PATH"))
        .resolve(tool)
        .toString();
  }

  public static Run run(String tool, String input, String... arguments) {
    List<String> command = new ArrayList<>(List.of(executable(tool)));
    command.addAll(List.of(arguments));
    try {
      return run(command, input, Files.createTempDirectory("stride"));
    } catch (IOException | InterruptedException error) {
      throw new IllegalStateException(error);
    }
  }

  private static Run run(List<String> command, String input, Path folder)
      throws IOException, InterruptedException {
    File in = Files.writeString(folder.resolve("in"), input).toFile();
    File out = folder.resolve("out").toFile();
    File err = folder.resolve("err").toFile();
    Process process =
        new ProcessBuilder(command)
            .redirectInput(in)
            .redirectOutput(out)
            .redirectError(err)
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
      return new Run(
          process.exitValue(),
          new String(Files.readAllBytes(out.toPath()), UTF_8),
          new String(Files.readAllBytes(err.toPath()), UTF_8));
    } finally {
      process.destroyForcibly();
      org.springframework.util.FileSystemUtils.deleteRecursively(folder);
    }
  }

  public static Run opt(String ir, String... arguments) {
    return run("opt", ir, arguments);
  }

  /** The IR that clang makes of C source, with each multiplication and addition rounded alone. */
  public static String lowerSource(String source, String flags) {
    return run(
            "clang",
            source,
            ("-w -ffp-contract=off -S -emit-llvm -xc - -o - " + flags).split(" ", -1))
        .clean();
  }

  /** The IR that clang makes of one of the files under {@code /programs}. */
  public static String lower(String program, String flags) {
    String[] arguments =
        Stream.concat(
                Stream.of(("-w -S -emit-llvm -o - " + flags).split(" +")),
                Stream.of(Resources.path("programs/" + program).toString()))
            .toArray(String[]::new);
    return run("clang", "", arguments).clean();
  }

  /** The module as opt prints it, without the comments that depend on the order of uses. */
  public static String normalize(String ir) {
    return opt(ir, "-S").clean().replaceAll(" *; preds = .*", "");
  }
}
