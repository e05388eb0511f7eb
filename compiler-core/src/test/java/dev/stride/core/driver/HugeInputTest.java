package dev.stride.core.driver;

import static dev.stride.core.Fixtures.compile;
import static dev.stride.core.Fixtures.failure;
import static dev.stride.core.Fixtures.lines;
import static dev.stride.core.Fixtures.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Limits;
import java.time.Duration;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input that is long compiles without recursion; input that is deep or explosive is refused. */
class HugeInputTest {
  private static final int LONG = 30_000;

  private static String refusal(CompileResult result) {
    Diagnostic error = failure(result, CompileResult.Cause.INVALID_INPUT).diagnostics().get(0);
    assertThat(error.position()).isNotNull();
    return error.code();
  }

  @Test
  void aLongChainOfBlocksAndDeadValues() {
    String blocks =
        lines(
            LONG,
            i ->
                "b%1$d: %%l%1$d = load i64, ptr %%p %%v%1$d = add i64 %%l%1$d, 1 store i64 %%v%1$d, ptr %%p br label %%b%2$d"
                    .formatted(i, i + 1));
    String ir =
        "define void @f() { %p = alloca i64 br label %b0\n" + blocks + "b" + LONG + ": ret void }";
    assertThat(success(compile(ir, "mem2reg,dce,print<loops>")).metrics().operationsAfter())
        .isEqualTo(LONG + 2);
  }

  @Test
  void aLongChainOfPointersToPointers() {
    String ir =
        "define ptr @f(ptr %x) {"
            + lines(LONG + 1, i -> "%p" + i + " = alloca ptr")
            + lines(LONG, i -> "store ptr %p" + (i + 1) + ", ptr %p" + i)
            + "store ptr %x, ptr %p"
            + LONG
            + " %v0 = load ptr, ptr %p0\n"
            + lines(LONG, i -> "%v" + (i + 1) + " = load ptr, ptr %v" + i)
            + "ret ptr %v"
            + LONG
            + "}";
    assertThat(success(compile(ir, "mem2reg")).ir().toString()).contains("{\n  ret ptr %x\n}");
  }

  /** Written out, the dominance frontiers of this nest would take 300 MiB. */
  @Test
  void aDeepNestOfLoopsThatTestAtTheBottom() {
    int depth = 5000;
    String level =
        """
        b%1$d: store i8 0, ptr %%a%1$d br label %%h%1$d
        h%1$d: br label %%b%2$d
        l%2$d: %%v%1$d = load i8, ptr %%a%1$d %%w%1$d = add i8 %%v%1$d, 1 store i8 %%w%1$d, ptr %%a%1$d
               br i1 true, label %%h%1$d, label %%l%1$d
        """;
    String ir =
        "define void @f() {"
            + lines(depth, i -> "%a" + i + " = alloca i8")
            + "br label %b0\n"
            + lines(depth, i -> level.formatted(i, i + 1))
            + "b"
            + depth
            + ": br label %l"
            + depth
            + " l0: ret void }";
    assertThat(success(within16MiB(ir, "mem2reg")).metrics().passes().get(0).counters())
        .containsEntry("phis", depth);
  }

  @Test
  void aLongChainOfStructs() {
    String types =
        lines(LONG, i -> "%s" + i + " = type { %s" + (i + 1) + " }")
            + "%s"
            + LONG
            + " = type { i16 }\n";
    assertThat(
            success(compile(types + "define void @f(ptr %p) { load %s0, ptr %p ret void }", ""))
                .ir()
                .toString())
        .contains("load %s0, ptr %p, align 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @g = external global | [1 x                    | i8          | ]
          @g = external global | {                       | i8          | }
          @g = global ptr      | getelementptr (i8, ptr  | @g          | , i64 1)
          !0 = !{              | !{                      | null        | }
          !0 = !DILocation(scope: | !DILocation(scope:   | !0          | )
          """)
  void nestingEndsAt256(String start, String opening, String core, String closing) {
    String end = start.startsWith("!") ? closing : "";
    IntFunction<String> nested =
        depth -> start + " " + (opening + " ").repeat(depth) + core + closing.repeat(depth) + end;
    success(compile(nested.apply(Limits.MAX_NESTING), ""));
    assertThat(refusal(compile(nested.apply(Limits.MAX_NESTING + 1), ""))).isEqualTo("too-deep");
    assertThat(refusal(compile(nested.apply(LONG), ""))).isEqualTo("too-deep");
  }

  @Test
  void aDeepStructIsLaidOutOnce() {
    String type = "{ i8, ".repeat(200) + "i32" + "}".repeat(200);
    assertThat(
            success(compile("define void @f() { alloca " + type + " ret void }", ""))
                .ir()
                .toString())
        .contains("align 8");
  }

  @Test
  void typeAliasesCannotHideDepthOrSize() {
    assertThat(
            refusal(
                compile(
                    "%a0 = type i8\n"
                        + lines(300, i -> "%a" + (i + 1) + " = type [1 x %a" + i + "]"),
                    "")))
        .isEqualTo("too-deep");
    String doubling =
        "%a0 = type i8\n"
            + lines(100, i -> "%%a%d = type [1 x {%%a%d, %%a%d}]".formatted(i + 1, i, i));
    assertThat(refusal(within16MiB(doubling, ""))).isEqualTo("too-large");
  }

  @Test
  void aNumberTooLongToConvertInTimeIsRefused() {
    assertThat(refusal(compile("@g = global i8388608 " + "7".repeat(Limits.MAX_DIGITS + 1), "")))
        .isEqualTo("too-large");
  }

  @Test
  void outputThatOutgrowsTheBudgetIsRefused() {
    String chain =
        "define void @f() { br label %b0\n"
            + lines(LONG, i -> "b" + i + ": br label %b" + (i + 1))
            + "b"
            + LONG
            + ": ret void }";
    success(within16MiB(chain, "print<loops>"));
    assertThat(refusal(within16MiB(chain, "print<domtree>"))).isEqualTo("too-large");
  }

  private static CompileResult within16MiB(String ir, String passes) {
    Budget budget = new Budget(System.nanoTime() + Duration.ofHours(1).toNanos(), 16 << 20);
    return new Compilation(Fixtures.job(ir, passes, PassRegistry.STANDARD), budget).run();
  }
}
