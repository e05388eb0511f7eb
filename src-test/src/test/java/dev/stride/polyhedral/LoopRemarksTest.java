package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceLocation;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The one reason that {@code polly-opt} gives for each outermost loop that it leaves alone. */
class LoopRemarksTest {
  private static final String RECIPE = "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops";

  private static final String LOOP =
      """
      declare void @elsewhere()
      declare i32 @puts(ptr)
      declare void @free(ptr)
      declare double @log(double) memory(write)
      declare i64 @hash(i64) nounwind willreturn memory(none)
      define void @near() {
        ret void
      }
      define void @f(ptr %a, ptr %b, i64 %n, double %x) {
      entry:
        br label %head
      head:
        %i = phi i64 [ 0, %entry ], [ %next, %head ]
        %power = phi i64 [ 1, %entry ], [ %twice, %head ]
        %own = getelementptr inbounds i64, ptr %b, i64 %i
        FAULT
        %at = getelementptr inbounds i32, ptr %a, i64 %k
        store i32 0, ptr %at
        %twice = shl nsw i64 %power, 1
        %next = add nsw i64 %i, 1
        %more = icmp slt i64 %next, %n
        br i1 %more, label %head, label %done
      done:
        ret void
      }
      """;

  private static String loopWith(String fault) {
    return LOOP.replace(
        "FAULT",
        (fault.contains("%k =") ? fault : fault + "/%k = add i64 %i, 1").replace('/', '\n'));
  }

  private static List<Diagnostic> reasons(String ir) {
    return Core.success(ir, "polly-canonicalize,polly-opt", Option.REMARKS).diagnostics().stream()
        .filter(each -> each.message().contains(" is left alone"))
        .toList();
  }

  private static Diagnostic reason(String ir) {
    List<Diagnostic> reasons = reasons(ir);
    assertThat(reasons).hasSize(1);
    return reasons.get(0);
  }

  private static String clang(String program, String flags) {
    Llvm.require();
    return Llvm.run("clang", program, ("-x c -w -S -emit-llvm -o - - " + flags).split(" +"))
        .clean();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %v = load i64, ptr %own/%k = add i64 %v, 1 | '%v' is a load from an address that varies
          %v = load i64, ptr %own/%k = freeze i64 %v | '%v' is a load from an address that varies
          %k = call i64 @hash(i64 %i)                | '%k' is the result of a call of '@hash'
          %k = mul nsw i64 %i, %i                    | '%k' is a product of two counters
          %k = sdiv i64 %i, %n                       | '%k' is a division by the variable '%n'
          %k = urem i64 %i, %n                       | '%k' is a remainder by the variable '%n'
          %k = shl i64 %n, %i                        | '%k' is a shift by the variable '%i'
          %k = xor i64 %i, 5                         | '%k' is a bitwise operation
          %k = add i64 %power, 1                     | '%power' is a phi that is no induction variable
          %v = sitofp i64 %i to double/%k = fptosi double %v to i64 | '%k' is converted from a float
          %v = load double, ptr %own/%c = fcmp olt double %v, %x/%k = select i1 %c, i64 %i, i64 0 | '%c' is a comparison of floats
          """)
  void anAddressThatIsNotAffineHasItsCause(String fault, String cause) {
    Diagnostic reason = reason(loopWith(fault));
    assertThat(reason.code()).isEqualTo("non-affine-access");
    assertThat(reason.message()).startsWith("the loop at '%head'").contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call void @near()           | true  | nothing is inlined here
          call void @elsewhere()      | true  | its body is not in this module
          call i32 @puts(ptr %b)      | false | it is a library function
          call void @free(ptr %b)     | false | allocate and free memory outside
          call double @log(double %x) | false | -fno-math-errno
          call void %b()              | false | call a known function
          """)
  void theFlagsAreNamedOnlyWhereInliningWouldHelp(String call, boolean helps, String advice) {
    Diagnostic reason = reason(loopWith(call));
    assertThat(reason.code()).isEqualTo("function-call");
    assertThat(reason.message()).contains(advice);
    assertThat(reason.message().contains("clang " + RECIPE)).isEqualTo(helps);
  }

  @ParameterizedTest
  @CsvSource({
    "clang, clang -O2 -fno-vec",
    "flang, flang -O2 -fno-vec",
    "rustc, rustc -Copt-level=2"
  })
  void aVectorisedLoopGetsTheFlagsOfItsFrontEnd(String frontEnd, String flags) {
    Diagnostic reason =
        reason(
            loopWith("").replace("label %done", "label %done, !llvm.loop !1")
                + "!llvm.ident = !{!0}\n!0 = !{!\""
                + frontEnd
                + " version 1\"}\n"
                + "!1 = distinct !{!1, !2}\n!2 = !{!\"llvm.loop.isvectorized\", i32 1}\n");
    assertThat(reason.code()).isEqualTo("vectorized-input");
    assertThat(reason.message()).contains(flags);
  }

  @Test
  void clangsLoopsAreRecognisedWithoutTheirNames() {
    String program = "void f(long n, double *a) { for (long i = 0; i < n; i++) a[i] += 1; }";
    String flags = "-O3 -fdiscard-value-names --target=x86_64-linux-gnu ";
    assertThat(reasons(clang(program, flags)))
        .extracting(Diagnostic::code)
        .containsOnly("vectorized-input");
    assertThat(reasons(clang(program, flags + "-fno-vectorize -fno-slp-vectorize")))
        .extracting(Diagnostic::code)
        .containsExactly("unrolled-input", "unrolled-input");
    String byHand =
        "void f(long n, int *a) { for (long i = 0; i < n; i += 2) { a[i] += 1; a[i + 1] *= 3; } }";
    assertThat(reason(clang(byHand, RECIPE)).code()).isEqualTo("no-gain");
  }

  @Test
  void eachOutermostLoopHasOneReasonAtItsLine() {
    String program =
        """
        int puts(const char *);
        void f(int n, double a[n][n], double *b, int *x, volatile int *v) {
          for (int t = 0; t < n; t++) {
            for (int i = 0; i < n; i++)
              for (int j = 0; j < n; j++)
                b[x[j]] += i;
            puts("");
          }
          for (int i = 0; i < n; i++) b[i] += 1;
          for (int i = 0; i < n; i++) x[i] *= 3;
          for (int t = 0; t < n; t++) {
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[j][i] += 1;
            puts("");
          }
          for (int i = 0; i < *x; i++) *x -= b[i];
        }
        void g(int *a) {
          for (int i = 0;; i++) a[i & 7] += i;
        }
        """;
    List<Diagnostic> reasons = reasons(clang(program, "-g " + RECIPE));
    assertThat(reasons)
        .extracting(each -> each.source().line() + " " + each.code())
        .containsExactlyInAnyOrder(
            "3 non-affine-access",
            "9 no-gain",
            "10 no-gain",
            "11 function-call",
            "15 loop-bound",
            "18 loop-has-no-exit");
    assertThat(reasons)
        .extracting(Diagnostic::source)
        .extracting(SourceLocation::column)
        .containsOnly(3);
    assertThat(reasons)
        .extracting(Diagnostic::message)
        .anyMatch(
            each ->
                each.matches(
                    ".*:3\\) is left alone, because of the 'load' \\(.*:6\\): in the nest at .*"))
        .anyMatch(each -> each.contains("though loops inside it are optimised"));
  }

  @Test
  void aLoadedBoundNamesTheStoreThatMayChangeIt() {
    String fault = "%k = load i64, ptr %b/%less = sub i64 %k, 1/store i64 %less, ptr %b";
    assertThat(reason(loopWith(fault)).message())
        .contains("'%k'", "'store' may change", "local variable");
  }

  @Test
  void numbersAreThoseThatWerePosted() {
    String ir =
        """
        define void @f(ptr %0, i64 %1) {
          %3 = alloca i64
          store i64 1, ptr %3
          br label %10
        10:
          %11 = load i64, ptr %3
          %12 = icmp slt i64 %11, %1
          br i1 %12, label %20, label %30
        20:
          %21 = getelementptr i8, ptr %0, i64 %11
          store i8 0, ptr %21
          %22 = mul i64 %11, 3
          store i64 %22, ptr %3
          br label %10
        30:
          ret void
        }
        """;
    assertThat(reason(ir).message())
        .startsWith(
            "the loop at '%10' is left alone: the loop at '%10' ends on '%12', which is not affine: '%3' is a phi");
  }

  @Test
  void aBlockThatAPassMadeIsDescribedByAPostedOne() {
    String ir =
        """
        define void @f(ptr %0, i1 %1) {
          br i1 %1, label %5, label %9
        5:
          %6 = phi i64 [ 0, %2 ], [ %7, %5 ]
          store volatile i8 0, ptr %0
          %7 = add i64 %6, 1
          %8 = icmp slt i64 %7, 9
          br i1 %8, label %5, label %9
        9:
          ret void
        }
        """;
    assertThat(Core.success(ir, "polly-canonicalize,polly-codegen", Option.REMARKS).diagnostics())
        .extracting(Diagnostic::message)
        .anyMatch(each -> each.startsWith("the region from '%2' to '%9'"));
    assertThat(Core.success(ir, "loop-simplify,polly-codegen", Option.REMARKS).diagnostics())
        .extracting(Diagnostic::message)
        .anyMatch(each -> each.startsWith("the region from '%5' to the block before '%9'"));
  }

  @Test
  void theCleanUpLeavesRoomForTheReason() {
    List<Diagnostic> all =
        Core.success(
                loopWith("add i8 1, 2/".repeat(Diagnostics.LIMIT + 9)),
                "polly-canonicalize,polly-opt",
                Option.REMARKS)
            .diagnostics();
    assertThat(all).hasSize(Diagnostics.LIMIT + 1);
    assertThat(all.subList(Diagnostics.LIMIT - 1, all.size()))
        .extracting(Diagnostic::code)
        .containsExactly("no-gain", "too-many-diagnostics");
  }
}
