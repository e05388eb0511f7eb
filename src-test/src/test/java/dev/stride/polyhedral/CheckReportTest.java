package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds and runs programs after {@code report-checks}, and reads what they print at exit. */
class CheckReportTest {
  private static final String PASSES = "polly-canonicalize,polly-codegen<report-checks>";
  private static final String SHIFT =
      """
      __attribute__((noinline)) static void shift(long n, double *a, double *b) {
        for (long i = 0; i < n; i++)
          a[i] = b[i] + 1;
      }
      """;
  private static final String ONE_CALL =
      SHIFT + "void run(long n, double *a, double *b) { shift(n, a, b); }\n";

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  private static String lowered(String program, String flags) {
    String all =
        "-w -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names"
            + " -S -emit-llvm -xc - -o - "
            + flags;
    return Llvm.run("clang", program, all.strip().split(" ", -1)).clean();
  }

  private static List<String> reportOf(String ir, String flags) throws Exception {
    Llvm.opt(ir, "-passes=verify", "-disable-output").clean();
    try (NativeProgram program = new NativeProgram(ir, flags)) {
      return program.run().err().lines().toList();
    }
  }

  @Test
  void countsEveryRunOfManyThreadsAndOfDestructors() throws Exception {
    String program =
        """
        #include <pthread.h>
        #include <stdio.h>
        volatile long size = 8;
        static void *work(void *unused) {
          double a[20] = {0}, b[20] = {0};
          for (int round = 0; round < 100000; round++) shift(size, a, round % 4 ? b : a + 1);
          return 0;
        }
        __attribute__((destructor(101))) static void last(void) { work(0); fputs("last\\n", stderr); }
        int main(void) {
          pthread_t threads[3];
          for (int i = 0; i < 3; i++) pthread_create(threads + i, 0, work, 0);
          for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
        }
        """;
    assertThat(reportOf(Core.ir(lowered(SHIFT + program, "-g"), PASSES), "-O2 -pthread"))
        .containsExactly(
            "last",
            "stride: -: 'shift', region at '%entry' (<stdin>:2): check ran 400000, passed 300000",
            "stride:   100000 failed first: no aliasing ('%a', '%b'), for the 'store' (<stdin>:3)");
  }

  @Test
  void namesTheInspectionThatFailed() throws Exception {
    String program =
        """
        struct row { double *data; long length; };
        __attribute__((noinline)) void add(long n, long m, struct row *a, struct row *b) {
          for (long j = 0; j < m; j++)
            for (long i = 0; i < n; i++) {
              if (j >= a[i].length) __builtin_trap();
              a[i].data[j] += b[i].data[j];
            }
        }
        double x[8][8];
        int main(void) {
          struct row a[] = {{x[0], 8}, {x[1], 8}}, b[] = {{x[2], 8}, {x[3], 8}};
          add(2, 4, a, b);
          a[1].length = 7;
          add(2, 4, a, b);
          a[1] = a[0];
          for (int i = 0; i < 2; i++) add(2, 4, a, b);
          a[1].data = x[3];
          for (int i = 0; i < 3; i++) add(2, 4, a, b);
        }
        """;
    String small = Core.ir(lowered(program, ""), "polly-canonicalize,polly-opt<report-checks>");
    assertThat(String.join("\n", reportOf(small, "-O1")))
        .contains("7 failed first: enough iterations ('%m', '%n')");
    String ir =
        Core.ir(
            lowered(program, ""), "polly-canonicalize,polly-opt<report-checks;min-iterations=0>");
    assertThat(String.join("\n", reportOf(ir, "-O1")))
        .contains("check ran 7, passed 1")
        .contains("1 failed first: equal lengths (the rows of '%a'), for the 'load' (line ")
        .contains("2 failed first: no aliasing (the rows of '%a' among themselves)")
        .containsPattern("3 failed first: no aliasing \\(the rows of '%[ab]', the rows of '%[ab]'");
  }

  @Test
  void eachModuleReportsItsOwnAndNamesStayText(@TempDir Path folder) throws Exception {
    String odd = lowered(ONE_CALL, "-fno-inline").replace("@shift", "@\"%n%s\\22\\0Aé\"");
    Path other = Files.writeString(folder.resolve("other.ll"), Core.ir(odd, PASSES));
    String program =
        """
        int dprintf(int, const char *, ...);
        void run(long, double *, double *);
        int taken __asm__("polly.checks.0");
        volatile long size = 8;
        double a[9], b[9];
        int main(void) { run(size, a, b); run(size, a, b); shift(size, b, a); shift(size, a, a + 1); dprintf(2, "main\\n"); }
        """;
    String main = Core.ir(lowered(SHIFT + program, ""), PASSES);
    assertThat(reportOf(main, "-O2 " + other))
        .startsWith("main")
        .anyMatch(line -> line.matches(".*'%n%s\"\\\\0Aé', .*: check ran 2, passed 2"))
        .anyMatch(line -> line.matches(".*'shift', .*: check ran 2, passed 1"))
        .hasSize(4);
  }

  @Test
  void weakensTheMemoryAttributesOfCallersAlone() {
    String ir = lowered(ONE_CALL + "int apart(int *p) { return *p; }", "");
    assertThat(ir).contains("memory(argmem: readwrite)", "memory(argmem: read)");
    assertThat(Core.ir(ir, PASSES))
        .doesNotContain("memory(argmem: readwrite)")
        .contains("memory(argmem: read)", "memory(readwrite, ");
  }

  @Test
  void validationAgrees() {
    CompileResult.Success result = Core.success(lowered(ONE_CALL, ""), PASSES, Option.VALIDATE);
    assertThat(result.ir().toString()).contains("atomicrmw");
    assertThat(result.validation()).extracting(Validation::verdict).isEqualTo(Verdict.AGREED);
  }

  @ParameterizedTest
  @CsvSource({
    "--target=nvptx64-nvidia-cuda, '', the C library of its target",
    "'', 'void dprintf(void) {}', of its own"
  })
  void warnsWhereItCannotPrint(String flags, String more, String words) {
    String ir = lowered(ONE_CALL + more, flags);
    CompileResult.Success result = Core.success(ir, PASSES);
    assertThat(result.diagnostics().toString()).contains("no-check-report", words);
    assertThat(result.ir().toString())
        .contains("polly.start")
        .isEqualTo(Core.ir(ir, "polly-canonicalize,polly-codegen"));
  }
}
