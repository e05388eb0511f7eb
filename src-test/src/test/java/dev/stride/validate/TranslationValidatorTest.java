package dev.stride.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.RunTask;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rewrites the comparison accepts, and which it catches. It needs no LLVM. */
class TranslationValidatorTest {
  private static final String LOOP =
      """
      define void @f(ptr %a, i32 %n) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %body ]
        %more = icmp slt i32 %i, %n
        br i1 %more, label %body, label %end
      body:
        %p = getelementptr i32, ptr %a, i32 %i
        store i32 %i, ptr %p
        %next = add nsw i32 %i, 1
        br label %loop
      end:
        ret void
      }
      """;

  private static String function(String parameters, String body) {
    return "@g = global i32 0 declare i32 @llvm.x86.bmi.pdep.32(i32, i32) declare void @use(i32) define i32 @f("
        + parameters
        + ") { "
        + body
        + " }";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AGREED  | i32 %x                 | %r = mul i32 %x, 2 ret i32 %r         | %r = shl i32 %x, 1 ret i32 %r
      AGREED  | i32 %x                 | %r = add nsw i32 %x, 1 ret i32 %r     | %r = add i32 %x, 1 ret i32 %r
      DIFFERS | i32 %x                 | %r = add i32 %x, 1 ret i32 %r         | %r = add nsw i32 %x, 1 ret i32 %r
      DIFFERS | i32 %x                 | %r = sdiv i32 %x, 2 ret i32 %r        | %r = ashr i32 %x, 1 ret i32 %r
      AGREED  | i32 %x                 | %r = udiv i32 %x, %x ret i32 %r       | ret i32 1
      DIFFERS | i32 %x                 | ret i32 1                             | %r = udiv i32 %x, %x ret i32 %r
      AGREED  | i32 %x                 | ret i32 undef                         | ret i32 7
      DIFFERS | i32 %x                 | ret i32 undef                         | ret i32 poison
      DIFFERS | i32 %x                 | %c = icmp eq i32 %x, 48271 %r = zext i1 %c to i32 ret i32 %r | ret i32 0
      DIFFERS | i32 %x                 | store i32 %x, ptr @g ret i32 0        | ret i32 0
      DIFFERS | i32 %x                 | %r = load i32, ptr @g ret i32 %r      | ret i32 0
      AGREED  | i32 %x                 | %s = alloca i32 store i32 %x, ptr %s ret i32 0 | ret i32 0
      DIFFERS | i32 %x                 | call void @use(i32 1) call void @use(i32 2) ret i32 0 | call void @use(i32 2) call void @use(i32 1) ret i32 0
      DIFFERS | i32 %x                 | store i32 1, ptr @g call void @use(i32 1) store i32 2, ptr @g ret i32 0 | call void @use(i32 1) store i32 2, ptr @g ret i32 0
      DIFFERS | ptr %p                 | load volatile i32, ptr %p ret i32 0   | ret i32 0
      DIFFERS | ptr %p, ptr %q         | store i32 1, ptr %p store i32 2, ptr %q %r = load i32, ptr %p ret i32 %r | store i32 1, ptr %p store i32 2, ptr %q ret i32 1
      AGREED  | ptr noalias %p, ptr %q | store i32 1, ptr %p store i32 2, ptr %q %r = load i32, ptr %p ret i32 %r | store i32 1, ptr %p store i32 2, ptr %q ret i32 1
      DIFFERS | ptr %p                 | ret i32 0                             | load i32, ptr %p ret i32 0
      DIFFERS | ptr %p, float %x       | %r = fadd float %x, 0.0 store float %r, ptr %p ret i32 0     | store float %x, ptr %p ret i32 0
      AGREED  | ptr %p, float %x       | %r = fadd nsz float %x, 0.0 store float %r, ptr %p ret i32 0 | store float %x, ptr %p ret i32 0
      INCONCLUSIVE | i32 %x            | store i32 0, ptr null ret i32 0       | ret i32 0
      INCONCLUSIVE | i32 %x            | br label %l l: br label %l            | ret i32 0
      INCONCLUSIVE | i32 %x            | %r = call i32 @llvm.x86.bmi.pdep.32(i32 %x, i32 0) ret i32 %r | ret i32 0
      DIFFERS | i32 %x            | call void asm sideeffect "nop", ""() ret i32 0 | ret i32 0
      """)
  void verdicts(Verdict expected, String parameters, String before, String after) {
    Validation validation =
        Core.compare(function(parameters, before), function(parameters, after), 2_000_000);
    assertThat(validation.verdict()).as(validation.reason()).isEqualTo(expected);
    assertThat(validation.reason() == null).isEqualTo(expected == Verdict.AGREED);
  }

  @Test
  void agreementCountsRunsAndBlocks() {
    FunctionVerdict verdict = Core.compare(LOOP, LOOP.replace("nsw ", "")).functions().get(0);
    assertThat(verdict.verdict()).isEqualTo(Verdict.AGREED);
    assertThat(verdict.runs()).isGreaterThan(100);
    assertThat(List.of(verdict.blocksCovered(), verdict.blocks())).containsExactly(4, 4);
  }

  @Test
  void aDifferenceComesWithASmallInputThatShowsIt() {
    String wrong =
        LOOP.replace(
            "store i32 %i",
            "%late = icmp sgt i32 %i, 4 %v = select i1 %late, i32 0, i32 %i store i32 %v");
    Map<String, Object> input = Core.compare(LOOP, wrong).functions().get(0).input();
    assertThat(((List<?>) input.get("arguments")).get(1)).hasToString("6");
    FunctionRun.Request order =
        new FunctionRun.Request(
            "f", (List<?>) input.get("arguments"), (List<?>) input.get("buffers"), false);
    Function<String, Object> replay =
        ir ->
            ((CompileResult.Executed)
                    new RunTask(Core.job(ir, "ir"), order, Budget.unlimited()).run())
                .report()
                .buffers();
    assertThat(replay.apply(LOOP)).isNotEqualTo(replay.apply(wrong));
  }

  @Test
  void anAddressThatIsStoredAsANumberIsNoDifference() {
    String before =
        "declare ptr @malloc(i64) declare void @free(ptr) declare void @use() define void @f(ptr %p) { %m = call ptr @malloc(i64 4)"
            + " store ptr %m, ptr %p call void @use() call void @free(ptr %m) ret void }";
    assertThat(
            Core.compare(
                    before,
                    before.replace("store ptr %m", "%n = ptrtoint ptr %m to i64 store i64 %n"))
                .verdict())
        .isEqualTo(Verdict.AGREED);
  }

  @Test
  void loopsOfMlirAreRun() {
    String before =
        """
        func.func @f(%a: memref<?x?xf32>, %n: index) {
          affine.for %i = 1 to %n {
            affine.for %j = 1 to %n {
              %v = affine.load %a[%i - 1, %j - 1] : memref<?x?xf32>
              affine.store %v, %a[%i, %j] : memref<?x?xf32>
            }
          }
          return
        }
        """;
    UnaryOperator<String> interchange =
        ir ->
            ir.replace("for %i", "for %k").replace("for %j", "for %i").replace("for %k", "for %j");
    assertThat(Core.compare(before, interchange.apply(before)).verdict()).isEqualTo(Verdict.AGREED);
    String skewed = before.replace("%j - 1", "%j + 1");
    assertThat(Core.compare(skewed, interchange.apply(skewed)).verdict())
        .isEqualTo(Verdict.DIFFERS);
  }
}
