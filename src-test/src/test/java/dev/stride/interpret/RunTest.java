package dev.stride.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.RunTask;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Core;
import dev.stride.testing.Damage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How runs end, and what they report. It needs no LLVM. */
class RunTest {
  private static final String DECLARATIONS =
      "@k = constant i32 1 declare ptr @malloc(i64) declare void @free(ptr) declare void @exit(i32) declare i32 @system(ptr) declare ptr @_Znwm(i64)";

  /** The last instruction before the {@code ret} stands in line 3. */
  private static CompileResult.Executed run(String setup, String last) {
    return Core.run(
        DECLARATIONS
            + "\ndefine i32 @f() { %s = alloca [2 x i32] "
            + setup
            + "\n"
            + last
            + "\nret i32 0 }",
        "f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ""                                                          | sdiv i32 1, 0                          | division by zero
      ""                                                          | srem i8 -128, -1                       | overflow
      %p = add nsw i8 127, 1 %c = icmp eq i8 %p, 0                | br i1 %c, label %a, label %a a:        | poison
      %c = load i1, ptr %s                                        | br i1 %c, label %a, label %a a:        | undef
      %p = getelementptr i32, ptr %s, i64 2                       | load i32, ptr %p                       | offset 8 of %s, which has 8 bytes
      %p = getelementptr inbounds i8, ptr %s, i64 9               | store i8 0, ptr %p                     | poison
      %p = getelementptr i8, ptr %s, i64 1                        | load i32, ptr %p                       | multiple of 4
      ""                                                          | load i32, ptr null                     | null
      ""                                                          | store i32 2, ptr @k                    | constant
      %p = call ptr @malloc(i64 4) call void @free(ptr %p)        | load i32, ptr %p                       | released
      %p = call ptr @malloc(i64 4) call void @free(ptr %p)        | call void @free(ptr %p)                | released
      ""                                                          | call void @free(ptr %s)                | not on the heap
      call void @llvm.lifetime.end.p0(ptr %s)                     | store i32 0, ptr %s                    | lifetime
      %p = getelementptr i8, ptr %s, i64 1                        | call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %s, i64 4, i1 false) | overlapping
      ""                                                          | call void @llvm.assume(i1 false)       | assum
      ""                                                          | load i32, ptr %s, !noundef !{}         | undef
      ""                                                          | unreachable a:                         | unreachable
      """)
  void undefinedBehaviourIsReportedWhereItHappens(String setup, String last, String reason) {
    CompileResult.Executed run = run(setup, last);
    assertThat(run.report().outcome().kind()).isEqualTo(RunOutcome.Kind.UNDEFINED);
    assertThat(run.detail().replace("'", "")).contains(reason);
    assertThat(run.diagnostics().get(0).code()).isEqualTo("undefined-behavior");
    assertThat(run.diagnostics().get(0).position().line()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      add nsw i8 127, 1                         | poison
      add nuw i8 -1, 1                          | poison
      add nsw i8 -1, 1                          | 0
      shl i8 1, 8                               | poison
      lshr exact i8 3, 1                        | poison
      or disjoint i8 3, 1                       | poison
      trunc nuw i16 256 to i8                   | poison
      zext nneg i4 -1 to i8                     | poison
      fptosi float 200.0 to i8                  | poison
      and i8 poison, 0                          | poison
      and i8 undef, 0                           | 0
      select i1 true, i8 1, i8 poison           | 1
      extractelement <2 x i8> <i8 4, i8 poison>, i32 0 | 4
      extractelement <2 x i8> <i8 4, i8 5>, i32 2      | poison
      """)
  void poisonIsTracked(String instruction, String expected) {
    assertThat(
            Core.run("define i8 @f() { %r = " + instruction + " ret i8 %r }", "f")
                .report()
                .results()
                .get(0))
        .hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      call i32 @system(ptr @k)                 | UNSUPPORTED
      call void asm sideeffect "syscall", ""() | UNSUPPORTED
      call ptr @_Znwm(i64 -1)                  | EXHAUSTED
      call void @exit(i32 3)                   | EXITED
      call i32 @f()                            | EXHAUSTED
      """)
  void nothingOutsideTheMachineIsTouched(String instruction, RunOutcome.Kind expected) {
    assertThat(run("", instruction).report().outcome().kind()).isEqualTo(expected);
  }

  @Test
  void memoryIsAllocatedAsItIsTouched() {
    String ir =
        "declare ptr @calloc(i64, i64) define i8 @f() { %p = call ptr @calloc(i64 1000000, i64 1000000)"
            + " %far = getelementptr i8, ptr %p, i64 999999999999 store i8 5, ptr %far %v = load i8, ptr %far ret i8 %v }";
    CompileResult result =
        new RunTask(
                Core.job(ir, "ir"),
                new FunctionRun.Request("f", List.of(), List.of(), false),
                new Budget(System.nanoTime() + Duration.ofHours(1).toNanos(), 1 << 20))
            .run();
    assertThat(((CompileResult.Executed) result).report().results()).hasToString("[5]");
  }

  @Test
  void accessesAreTracedInBothLanguages() {
    String llvm =
        "define void @f(ptr %m) { %p = getelementptr i32, ptr %m, i64 2 %v = load i32, ptr %p store i32 %v, ptr %m ret void }";
    String mlir =
        "func.func @f(%m: memref<3xi32>) { %v = affine.load %m[2] : memref<3xi32> affine.store %v, %m[0] : memref<3xi32> return }";
    for (String ir : List.of(llvm, mlir)) {
      FunctionRun.Report report = Core.run(ir, "f", List.of(1, 2, 3)).report();
      assertThat(report.trace())
          .map(each -> each.offset() + " " + each.size() + " " + each.writes())
          .containsExactly("8 4 false", "0 4 true");
      assertThat(report.buffers().get(0).get("values")).hasToString("[3, 2, 3]");
    }
  }

  @Test
  void whatARunWritesIntoABlankBufferIsShown() {
    String ir =
        "define void @f(ptr %m) { store float 1.5, ptr %m %p = getelementptr i8, ptr %m, i64 8 store i16 -2, ptr %p ret void }";
    assertThat(Core.run(ir, "f", Map.of("size", 64)).report().buffers().get(0).get("cells"))
        .hasToString("[{offset=0, type=float, value=1.5}, {offset=8, type=i16, value=-2}]");
  }

  @Test
  void aSubscriptPastItsDimensionIsUndefined() {
    CompileResult.Executed run =
        Core.run(
            "func.func @f(%m: memref<2x2xi32>, %j: index) -> i32 {\n %v = affine.load %m[0, %j] : memref<2x2xi32>\n return %v : i32 }",
            "f", List.of(List.of(1, 2), List.of(3, 4)), 2);
    assertThat(run.report().outcome().kind()).isEqualTo(RunOutcome.Kind.UNDEFINED);
    assertThat(run.diagnostics().get(0).position().line()).isEqualTo(2);
  }

  @Test
  void damagedModulesNeverBreakTheMachine() {
    Random random = new Random(1);
    int damagedModulesRun = 0;
    int intactModulesRun = 0;
    List<IrCase> cases = IrCase.all().stream().filter(each -> !each.fails()).toList();
    for (IrCase test : cases) {
      String ir = test.ir().replaceAll("(?m)^\\s*(;|//).*\\n", "").strip();
      intactModulesRun += finishesComparison(ir, ir) ? 1 : 0;
      for (int count = 0; count < Integer.getInteger("mutations", 3); count++) {
        damagedModulesRun += finishesComparison(ir, Damage.anywhere(ir, random)) ? 1 : 0;
      }
    }
    assertThat(intactModulesRun).isGreaterThan(cases.size() / 2);
    assertThat(damagedModulesRun).isGreaterThan(cases.size() / 30);
  }

  /** Returns true if both modules ran and got a verdict. It fails on an internal error. */
  private static boolean finishesComparison(String before, String after) {
    // The deadline counts readings of the clock, so it does not depend on the machine's speed.
    long[] readings = {0};
    long deadline = Duration.ofSeconds(10).toNanos();
    Budget budget =
        new Budget(deadline, 64 << 20, bytes -> true, () -> readings[0]++ * deadline / 300);
    CompileResult result =
        new CompareTask(
                Core.job(before, "before"),
                Core.job(after, "after"),
                ValidationOptions.DEFAULT,
                budget)
            .run();
    if (!(result instanceof CompileResult.Failure failure)) {
      return result.validation().runs() > 0;
    } else if (failure.cause() == CompileResult.Cause.FAULT) {
      throw new AssertionError(failure.message() + "\n" + after, failure.exception());
    }
    return false;
  }
}
