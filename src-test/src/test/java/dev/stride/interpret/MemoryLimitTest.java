package dev.stride.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.RunTask;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program that wants more memory than its request has is no invalid input. */
class MemoryLimitTest {
  private static final String ALLOCATES =
      """
      declare ptr @malloc(i64)
      define void @f() {
        br label %again
      again:
        %p = call ptr @malloc(i64 4096)
        store volatile i8 1, ptr %p
        br label %again
      }
      """;

  private static final String RECURSES =
      """
      define i32 @f() {
        %slot = alloca [512 x i64]
        store volatile i64 1, ptr %slot
        %r = call i32 @f()
        ret i32 %r
      }
      """;

  private static final String FILLS_A_GLOBAL =
      """
      @g = global [1000000000 x i8] zeroinitializer
      define void @f() {
      entry:
        br label %again
      again:
        %i = phi i64 [ 0, %entry ], [ %next, %again ]
        %p = getelementptr i8, ptr @g, i64 %i
        store i8 1, ptr %p
        %next = add i64 %i, 4096
        br label %again
      }
      """;

  private static final String RETURNS_TOO_MUCH =
      """
      func.func @f() -> memref<1000000xi8> {
        %m = memref.alloc() : memref<1000000xi8>
        return %m : memref<1000000xi8>
      }
      """;

  private static Budget within(long bytes) {
    return new Budget(System.nanoTime() + Duration.ofHours(1).toNanos(), bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {ALLOCATES, RECURSES, FILLS_A_GLOBAL, RETURNS_TOO_MUCH})
  void aRunIsExhausted(String ir) {
    FunctionRun.Request order = new FunctionRun.Request("f", List.of(), List.of(), true);
    assertThat(new RunTask(Core.job(ir, "ir"), order, within(4 << 20)).run())
        .isInstanceOfSatisfying(
            CompileResult.Executed.class,
            run -> {
              assertThat(run.report().outcome().kind()).isEqualTo(RunOutcome.Kind.EXHAUSTED);
              assertThat(run.detail()).contains("more memory than the budget of 4 MiB");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {ALLOCATES, RECURSES, FILLS_A_GLOBAL})
  void aComparisonAndAValidationAreInconclusive(String ir) {
    for (CompileResult result :
        List.of(
            new CompareTask(
                    Core.job(ir, "before"),
                    Core.job(ir, "after"),
                    ValidationOptions.DEFAULT,
                    within(1 << 20))
                .run(),
            new Compilation(Core.job(ir, null, "dce", Option.VALIDATE), within(1 << 20)).run())) {
      assertThat(result).isNotInstanceOf(CompileResult.Failure.class);
      assertThat(result.validation().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }
  }

  @Test
  void whateverCompilesWithoutValidationCompilesWithIt() {
    String ir =
        IntStream.range(0, 2000)
            .mapToObj(i -> "%%v%d = add i32 %%v%d, 1\n".formatted(i + 1, i))
            .collect(Collectors.joining("", "define i32 @f(i32 %v0) {\n", "ret i32 %v2000\n}"));
    Set<Verdict> verdicts = new TreeSet<>();
    for (long limit = 100_000; limit < 5_000_000; limit += limit / 5) {
      if (new Compilation(Core.job(ir, null, "dce"), within(limit)).run()
          instanceof CompileResult.Success) {
        CompileResult result =
            new Compilation(Core.job(ir, null, "dce", Option.VALIDATE), within(limit)).run();
        assertThat(result).isInstanceOf(CompileResult.Success.class);
        verdicts.add(result.validation().verdict());
      }
    }
    assertThat(verdicts).hasSize(2).contains(Verdict.INCONCLUSIVE).doesNotContain(Verdict.DIFFERS);
  }
}
