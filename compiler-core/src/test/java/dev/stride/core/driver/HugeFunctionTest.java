package dev.stride.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.support.Budget;
import java.time.Duration;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The scalar passes get through long and deep functions without recursion, in memory of their size.
 */
class HugeFunctionTest {
  private static final int LONG = 10_000;
  private static final String PASSES =
      "instsimplify,early-cse,simplifycfg,loop-simplify,lcssa,licm";

  /**
   * In the repeated part, {@code #} is its number and {@code $} the next. In the end, {@code #} is
   * their count.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      b#: %v$ = add i32 %v#, %x br label %b$                                                 | ret i32 %v# | 10001
      b#: %l# = load i1, ptr %p br i1 %l#, label %b$, label %k# k#: unreachable                | ret i32 0   | 2
      b#: %l# = load volatile i1, ptr %p br i1 %l#, label %b$, label %j# j$: br label %j#      | br label %j# j0: ret i32 0 | 20000
      b#: br i1 %c, label %t#, label %j# t#: br label %j# j#: %v$ = phi i32 [ %v#, %b# ], [ #, %t# ] br label %b$ | ret i32 %v# | 10001
      """)
  void controlFlow(String part, String end, int operations) {
    assertThat(compile("br label %b0", part, end).metrics().operationsAfter())
        .isCloseTo(operations, Offset.offset(2));
  }

  @Test
  void aSwitchWhoseCasesLeadNowhere() {
    String start =
        "switch i32 %x, label %b"
            + LONG
            + " ["
            + Fixtures.lines(LONG, index -> "i32 " + index + ", label %b" + index)
            + "]";
    assertThat(compile(start, "b#: unreachable", "ret i32 0").metrics().operationsAfter())
        .isEqualTo(1);
  }

  @Test
  void noStoreIsAddedToAnAllocaWhoseLifetimeEndedFarAbove() {
    String ir =
        """
        define void @f(i32 %x, i1 %c) {
          %own = alloca i32
          call void @llvm.lifetime.end.p0(ptr %own)
          switch i32 %x, label %before [ CASES ]
        before:
          br label %loop
        loop:
          br i1 %c, label %then, label %end
        then:
          store i32 %x, ptr %own
          br label %loop
        end:
          ret void
        }
        """
            .replace("CASES", Fixtures.lines(LONG, index -> "i32 " + index + ", label %before"));
    assertThat(Fixtures.success(Fixtures.compile(ir, "licm")).ir().toString())
        .containsOnlyOnce("store")
        .containsSubsequence("then:", "store", "end:");
  }

  @Test
  void aDeepNestOfLoops() {
    CompileResult.Success result =
        compile(
            "br label %b0",
            "b#: store volatile i32 #, ptr %p br label %b$ l$: %c# = load volatile i1, ptr %p br i1 %c#, label %b#, label %l#",
            "%z = load volatile i32, ptr %p br label %l# l0: ret i32 %z");
    assertThat(result.metrics().passes().get(4).counters()).containsEntry("phis", LONG);
  }

  @Test
  void aRowOfLoops() {
    CompileResult.Success result =
        compile(
            "br label %b0",
            "b#: %old# = load i32, ptr %p %new# = add i32 %old#, %x store i32 %new#, ptr %p %c# = icmp ult i32 %new#, $ br i1 %c#, label %b$, label %b#",
            "ret i32 0");
    assertThat(result.metrics().passes().get(5).counters().get("promoted")).isGreaterThan(LONG - 2);
  }

  private static CompileResult.Success compile(String start, String part, String end) {
    String ir =
        "define i32 @f(i32 %x, i32 %v0, i1 %c, ptr %p) { "
            + start
            + "\n"
            + Fixtures.lines(
                LONG,
                index ->
                    part.replace("#", Integer.toString(index))
                        .replace("$", Integer.toString(index + 1)))
            + ("b#: " + end).replace("#", Integer.toString(LONG))
            + " }";
    Budget budget = new Budget(System.nanoTime() + Duration.ofHours(1).toNanos(), 64 << 20);
    return Fixtures.success(
        new Compilation(Fixtures.job(ir, PASSES, PassRegistry.STANDARD), budget).run());
  }
}
