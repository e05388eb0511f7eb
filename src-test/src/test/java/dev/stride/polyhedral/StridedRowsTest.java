package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A loop that skips rows does not make them longer in the shape that the model infers. */
class StridedRowsTest {
  private static final String PROGRAM =
      """
      int printf(const char *, ...);
      static double a[6400], b[6400];
      void f(long n, long k, double A[restrict][ROW], double B[restrict][ROW]) {
        for (long i = 0; i < n; i++)
          for (long LOOP)
            B[j][i] += 2 * A[j][i];
      }
      int main(void) {
        for (int i = 0; i < 6400; i++) a[i] = i % 17;
        for (long n = 60; n < 64; n++) f(n, n % 5, (void *)a, (void *)b);
        for (int i = 0; i < 6400; i++) printf("%g ", b[i]);
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "n, j = n - 1; j >= 0; j -= 2",
    "n, j = k; j < n; j += 3",
    "n, j = 1; j < n; j += 2",
    "n + 1, j = n - 1; j >= 0; j -= 4",
    "100, j = n - 1; j >= 0; j -= 2",
    "100, j = k; j < n; j += 3"
  })
  void theLoopsAreInterchangedAndTheirCheckPasses(String row, String loop) throws Exception {
    Llvm.require();
    String ir = Llvm.lowerSource(PROGRAM.replace("ROW", row).replace("LOOP", loop), Llvm.RAW);
    CompileResult.Success result = Core.success(ir, "polly-canonicalize,polly-opt<report-checks>");
    assertThat(result.metrics().passes().get(1).counters()).containsEntry("interchanged", 1);
    try (NativeProgram before = new NativeProgram(ir, "-O0");
        NativeProgram after = new NativeProgram(result.ir().toString(), "-O0")) {
      Llvm.Run run = after.run();
      assertThat(run.out()).isNotEmpty().isEqualTo(before.run().out());
      assertThat(run.err()).contains("check ran 4, passed 4");
    }
  }
}
