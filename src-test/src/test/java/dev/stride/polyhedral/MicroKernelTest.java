package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks what a matrix product gets for each target, and when it gets no scratch memory or threads.
 */
class MicroKernelTest {
  private static final String PRODUCT =
      """
      target triple = "TRIPLE"
      define void @product(i32 %size, ptr noalias captures(none) %A, ptr noalias %B, ptr noalias %C) nofree nosync memory(argmem: readwrite) ATTRIBUTES {
      entry:
        %n = sext i32 %size to i64
        br label %i.loop
      i.loop:
        %i = phi i64 [ 0, %entry ], [ %i.next, %j.done ]
        %i.more = icmp slt i64 %i, %n
        br i1 %i.more, label %j.loop, label %i.done
      j.loop:
        %j = phi i64 [ 0, %i.loop ], [ %j.next, %k.done ]
        %j.more = icmp slt i64 %j, %n
        br i1 %j.more, label %k.loop, label %j.done
      k.loop:
        %k = phi i64 [ 0, %j.loop ], [ %k.next, %body ]
        %k.more = icmp slt i64 %k, %n
        br i1 %k.more, label %body, label %k.done
      body:
        %a.at = getelementptr inbounds [32 x double], ptr %A, i64 %i, i64 %k
        %b.at = getelementptr inbounds [32 x double], ptr %B, i64 %k, i64 %j
        %c.at = getelementptr inbounds [32 x double], ptr %C, i64 %i, i64 %j
        %a = load double, ptr %a.at
        %b = load double, ptr %b.at
        %c = load double, ptr %c.at
        %term = fmul double %a, %b
        %sum = fadd double %c, %term
        store double %sum, ptr %c.at
        %k.next = add nsw i64 %k, 1
        br label %k.loop
      k.done:
        %j.next = add nsw i64 %j, 1
        br label %j.loop
      j.done:
        %i.next = add nsw i64 %i, 1
        br label %i.loop
      i.done:
        ret void
      }
      """;
  private static final String LINUX = "x86_64-unknown-linux-gnu";

  private static String product(String triple, String attributes) {
    return PRODUCT.replace("TRIPLE", triple).replace("ATTRIBUTES", attributes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86_64-pc-linux-gnu       | nounwind                                                  | 6 x 4  | 2
          x86_64-pc-linux-gnu       | "target-cpu"="x86-64-v3"                                  | 6 x 8  | 4
          x86_64-pc-linux-gnu       | "target-features"="+avx,+avx2,+fma"                       | 6 x 8  | 4
          x86_64-pc-linux-gnu       | "target-cpu"="znver4"                                     | 6 x 32 | 8
          x86_64-pc-linux-gnu       | "target-cpu"="skylake-avx512" "prefer-vector-width"="256" | 6 x 16 | 4
          x86_64-pc-linux-gnu       | "target-cpu"="znver4" "target-features"="-avx512f"        | 6 x 8  | 4
          aarch64-unknown-linux-gnu | nounwind                                                  | 6 x 8  | 2
          riscv64-unknown-linux-gnu | nounwind                                                  | 6 x 2  | 1
          """)
  void theTileFillsTheRegistersOfTheTarget(
      String triple, String attributes, String tile, int lanes) {
    CompileResult.Success result =
        Core.success(product(triple, attributes), "polly-opt", Option.REMARKS, Option.VALIDATE);
    assertThat(result.diagnostics())
        .map(Diagnostic::message)
        .anyMatch(message -> message.endsWith("in register tiles of " + tile));
    assertThat(result.ir().toString())
        .contains(lanes == 1 ? "fadd double" : "fadd <" + lanes + " x double>");
    assertThat(result.validation().verdict())
        .as(result.validation().reason())
        .isEqualTo(Verdict.AGREED);
  }

  @Test
  void aVectorWidthOfZeroGivesATileOfScalars() {
    CompileResult.Success result =
        Core.success(product(LINUX, "nounwind"), "polly-opt<vector-width=0>", Option.VALIDATE);
    assertThat(result.ir().toString()).contains("polly.pack").doesNotContainPattern("<\\d+ x ");
    assertThat(result.validation().verdict()).isEqualTo(Verdict.AGREED);
  }

  @Test
  void wideVectorsAreMadeLegalAndAttributesStayTrue() {
    String ir =
        Core.ir(
            product(LINUX, "\"min-legal-vector-width\"=\"0\" \"target-cpu\"=\"sapphirerapids\""),
            "polly-opt");
    assertThat(ir)
        .contains("\"min-legal-vector-width\"=\"512\"", "@malloc(", "@free(")
        .doesNotContain("memory(", "nosync", "captures");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nvptx64-nvidia-cuda | nounwind      | ''                                                                     | ''
          x86_64-unknown-none | nounwind      | ''                                                                     | ''
          x86_64-pc-linux-gnu | "no-builtins" | ''                                                                     | ''
          x86_64-pc-linux-gnu | nounwind      | define ptr @malloc(i64) { ret ptr null } @GOMP_parallel = global i8 0 | ''
          x86_64-pc-linux-gnu | nounwind      | ''                                                                     | no-pack;no-
          """)
  void withoutTheLibraryItIsOptimisedWithoutCalls(
      String triple, String attributes, String globals, String switches) {
    String ir =
        Core.ir(
            product(triple, attributes) + globals,
            "polly-opt<min-iterations=0;" + switches + "parallel>");
    assertThat(ir)
        .contains("polly.start", "memory(argmem: readwrite)")
        .doesNotContain("call ptr @malloc", "call void @GOMP");
  }

  @Test
  void saysWhyThereAreNoThreads() {
    String chained = product(LINUX, "").replace("%C, i64 %i, i64 %j", "%C, i64 0, i64 0");
    assertThat(Core.success(chained, "polly-opt<parallel>", Option.REMARKS).diagnostics())
        .map(Diagnostic::message)
        .anyMatch(
            message -> message.contains("could run on threads, but the RAW dependence on '%C'"));
    assertThat(
            Core.success(product("x86_64-unknown-none", ""), "polly-opt<parallel>").diagnostics())
        .map(Diagnostic::code)
        .containsExactly("no-threads");
  }

  /**
   * The sizes are far too small for new code and for threads, but the validator must test those.
   */
  @Test
  void validationRunsTheNewCodeOnThreads() {
    String before = product(LINUX, "");
    String after = Core.ir(before, "polly-opt<parallel;min-iterations=0>");
    assertThat(after).contains("call void @GOMP_parallel");
    assertThat(Core.compare(before, after, 2_000_000).verdict()).isEqualTo(Verdict.AGREED);
    String guarded = Core.ir(before, "polly-opt");
    assertThat(Core.compare(before, guarded.replace("fadd <", "fsub <"), 2_000_000).verdict())
        .isEqualTo(Verdict.DIFFERS);
  }

  private static String output(String ir, String flags, int threads) throws Exception {
    try (NativeProgram program = new NativeProgram(ir, flags)) {
      return program.runOn(threads).out();
    }
  }

  @Test
  void theOriginalRunsForSmallSizesAndWithoutMemory() throws Exception {
    Llvm.require();
    String ir =
        Llvm.lowerSource(
            """
            #include <stdio.h>
            void *__real_malloc(unsigned long);
            int calls, fails;
            void *__wrap_malloc(unsigned long size) { calls++; return fails ? 0 : __real_malloc(size); }
            double A[40][40], B[40][40], C[40][40];
            __attribute__((noinline)) void product(int n) {
              for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
            }
            void run(int n) { product(n); printf("%d %g, ", calls, C[5][5]); }
            int main(void) {
              for (int i = 0; i < 40; i++) A[5][i] = B[i][5] = 1;
              run(6), run(40), fails = 1, run(40);
            }
            """,
            Llvm.RAW);
    assertThat(output(Core.ir(ir, "polly-canonicalize,polly-opt"), "-O0 -Wl,--wrap=malloc", 1))
        .isEqualTo("0 6, 1 46, 2 86, ");
  }

  @Test
  void threadsSeeTheCallersVariablesAndLeaveErrnoToIt() throws Exception {
    Llvm.require();
    String ir =
        Llvm.lowerSource(
            """
            #include <errno.h>
            #include <math.h>
            #include <stdio.h>
            _Thread_local double own[64][64];
            double roots[64][64], scale;
            __attribute__((noinline)) void fill(int n) {
              double twice = 2 * scale;
              for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) own[i][j] = twice * (i - j);
            }
            __attribute__((noinline)) void root(int n) {
              for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) roots[j][i] = sqrt(roots[j][i] + 62 - i);
            }
            int main(void) {
              scale = 3, fill(64), errno = 0, root(64);
              int isSet = errno == EDOM;
              double sum = 0;
              for (int i = 0; i < 64; i++) sum += own[i][0];
              printf("%g %d", sum, isSet);
            }
            """,
            "-g -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops");
    String after = Core.ir(ir, "polly-canonicalize,polly-opt<parallel;min-iterations=0>");
    assertThat(after).containsOnlyOnce("call void @GOMP_parallel");
    assertThat(Llvm.opt(after, "-disable-output").clean()).isEmpty();
    assertThat(output(after, "-O2 -lgomp -lm", 7)).isEqualTo("12096 1");
  }
}
