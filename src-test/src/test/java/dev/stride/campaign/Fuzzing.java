package dev.stride.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Resources;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Fuzzes a reader or the pipeline parser with Jazzer. The arguments are {@code llvm}, {@code mlir}
 * or {@code pipeline}, and the seconds. Any outcome but a result or an error with a position is a
 * finding.
 */
public final class Fuzzing {
  private static final int LONGEST_SEED = 6000;

  private Fuzzing() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createDirectories(Path.of("target", "fuzz", arguments[0]));
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    for (String seed : seeds(arguments[0])) {
      Files.writeString(corpus.resolve("seed" + Integer.toHexString(seed.hashCode())), seed);
    }
    ProcessBuilder jazzer =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Dtarget=" + arguments[0],
            "-Xss16m",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + Fuzzing.class.getName(),
            "--instrumentation_includes=dev.stride.core.**",
            "--keep_going=50",
            "-max_total_time=" + arguments[1],
            "-timeout=30",
            "corpus");
    System.exit(jazzer.directory(folder.toFile()).inheritIO().start().waitFor());
  }

  /** Our own test cases, and the pieces of our larger files. */
  static List<String> seeds(String target) {
    if (target.equals("pipeline")) {
      return Stream.concat(
              IrCase.all().stream().map(IrCase::passes),
              Stream.of(
                  "builtin.module(func.func(cse,canonicalize{top-down=false}))",
                  "function(loop(licm))"))
          .distinct()
          .toList();
    }
    boolean isMlir = target.equals("mlir");
    return Stream.concat(
            IrCase.all().stream().filter(test -> test.isMlir() == isMlir).map(IrCase::ir),
            Resources.files("mlir").stream()
                .filter(file -> isMlir)
                .flatMap(
                    file -> Stream.of(Resources.read(file).split("(?m)^// -----$|^(?=func)", -1))))
        .map(ir -> ir.replaceAll("(?m)^\\s*(;|//).*\\n", "").strip())
        .filter(ir -> !ir.isEmpty() && ir.length() <= LONGEST_SEED)
        .toList();
  }

  /** Jazzer calls this by its name. */
  public static void fuzzerTestOneInput(byte[] input) {
    check(System.getProperty("target"), input);
  }

  static void check(String target, byte[] input) {
    if (!target.equals("pipeline")) {
      read(target.equals("mlir") ? Language.MLIR : Language.LLVM, input);
      return;
    }
    try {
      Pipeline.parse(List.of(new String(input, StandardCharsets.UTF_8)), PassRegistry.STANDARD);
    } catch (PipelineException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
  }

  private static void read(Language language, byte[] input) {
    CompileJob job =
        new CompileJob(new SourceText(input), "input", language, new Pipeline(List.of()), Set.of());
    CompileResult result =
        new Compilation(
                job, new Budget(System.nanoTime() + TimeUnit.SECONDS.toNanos(10), 256 << 20))
            .run();
    if (result instanceof CompileResult.Failure failure) {
      if (failure.cause() != CompileResult.Cause.INVALID_INPUT
          || failure.diagnostics().get(0).position() == null) {
        throw new AssertionError(failure.cause() + ": " + failure.message(), failure.exception());
      }
    }
  }
}
