package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks that a version is dropped if no real size passes its check, and only then. */
class FeasibilityTest {
  private static final String FUNCTION =
      """
      void rare(void);
      float A[1000][1000];
      #define FOR(i, from, to) for (long i = from; i < (to); i++)
      #define MIN(x, y) ((x) < (y) ? (x) : (y))
      void f(long n, long m, long len, long *a, long *b) { %s }
      """;

  private static CompileResult.Success compiled(String body) {
    Llvm.require();
    String flags =
        "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm -xc - -o -";
    String ir = Llvm.run("clang", FUNCTION.formatted(body), flags.split(" ", -1)).clean();
    return Core.success(ir, "polly-canonicalize,polly-codegen", Option.REMARKS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no error block | FOR(i, 0, n) FOR(j, 0, m) { if (i * m + j >= n) rare(); a[i * m + j]++; }
          no error block | FOR(i, 0, n) { if (i > (n & 7)) rare(); a[i]++; }
          no error block | FOR(i, 0, n) { if (i >= n / 2) rare(); a[i]++; }
          no error block | FOR(i, 0, n) { if (i >= 8) __builtin_trap(); a[i]++; }
          no error block | FOR(i, 0, n) { long s = 0; FOR(j, 0, m) { if (j == 5) rare(); s ^= b[j] * i; } a[i] = s; }
          invariant load | FOR(i, 0, a[1]) a[i]++;
          """)
  void dropsAVersionThatOnlyTinySizesReach(String assumption, String body) {
    assertThat(compiled(body).diagnostics().toString())
        .contains("while its loops have work, since it has to assume '" + assumption + "'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FOR(i, 0, n) FOR(j, 0, m) { if (i * m + j >= len) rare(); a[i * m + j]++; }
          FOR(i, 0, n / 2) { if (i >= n) rare(); a[i]++; }
          FOR(i, 0, a[1000]) a[i]++;
          FOR(i, 0, n) FOR(c, 0, m) { if (c >= 4) __builtin_trap(); a[4 * i + c] += b[i]; }
          for (long t = 0; t < n; t += 128) FOR(i, 0, m) FOR(j, t, MIN(t + 128, n)) A[i][j]++;
          """)
  void keepsAVersionThatRealSizesReach(String body) {
    CompileResult.Success result = compiled(body);
    assertThat(result.diagnostics().toString()).doesNotContain("left alone");
    assertThat(result.ir().toString()).contains("polly.start");
  }
}
