package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Programs;
import dev.stride.testing.Resources;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the manual's own commands for each front end, on the programs under {@code /recipe}. */
class RecipeTest {
  private static final String PASSES = "polly-canonicalize,polly-opt";

  @ParameterizedTest
  @CsvSource({"k.c, clang-22", "k.cpp, clang++-22", "k.f90, flang-22", "k.rs, rustc"})
  void theNewLoopsRunAndPrintTheSame(String source, String tool, @TempDir Path folder)
      throws Exception {
    Llvm.require();
    Programs.require(tool);
    List<String> page = Files.readAllLines(Path.of("../docs/builds.md"));
    assertThat(page).anyMatch(line -> line.contains("passes=" + PASSES + "'"));
    List<String> steps =
        page.stream()
            .dropWhile(line -> !line.endsWith(" " + source))
            .takeWhile(line -> !line.isEmpty() && !line.equals("```"))
            .toList();
    Files.copy(Resources.path("recipe/" + source), folder.resolve(source));
    shell(steps.get(0), folder);
    String build = steps.get(steps.size() - 1) + " && ./k";
    String plain = shell("cp k.ll fast.ll && " + build, folder).out();

    String ir = Files.readString(folder.resolve("k.ll"));
    Files.writeString(folder.resolve("fast.ll"), Core.ir(ir, PASSES + "<report-checks>"));
    Llvm.Run fast = shell(build, folder);

    assertThat(fast.out()).isNotEmpty().isEqualTo(plain);
    assertThat(fast.err()).containsPattern("'kernel_?', .*: check ran 1, passed 1\n");
  }

  @Test
  void theOutputOfClangWithoutItsPassesIsOptimisedToo(@TempDir Path folder) throws Exception {
    Llvm.require();
    Files.writeString(
        folder.resolve("k.c"),
        """
        void kernel(int n, double a[n][n], double b[n][n]) {
          for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) a[i][j] += b[i][j];
        }
        double a[70][70], b[70][70] = {[69][68] = 5};
        int main(void) { kernel(70, a, b); return a[69][68] != 5; }
        """);
    String ir =
        shell("clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm k.c -o -", folder).out();
    Files.writeString(folder.resolve("fast.ll"), Core.ir(ir, PASSES + "<report-checks>"));
    assertThat(shell("clang -O3 fast.ll -o k && ./k", folder).err())
        .contains("check ran 1, passed 1");
  }

  /** Runs a command that must succeed, with LLVM's tools under their plain names. */
  private static Llvm.Run shell(String command, Path folder) throws Exception {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", command).directory(folder.toFile());
    String tools = Path.of(Llvm.executable("clang")).getParent() + File.pathSeparator;
    builder.environment().put("PATH", tools + System.getenv("PATH"));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as("%s: %s", command, Files.readString(err)).isZero();
    return new Llvm.Run(0, Files.readString(out), Files.readString(err));
  }
}
