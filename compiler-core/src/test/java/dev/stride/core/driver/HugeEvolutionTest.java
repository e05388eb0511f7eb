package dev.stride.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Long and explosive code is described without recursion, in text that grows no faster than it
 * does.
 */
class HugeEvolutionTest {
  private static final String PRINT = "print<scalar-evolution>";

  /** In the repeated part, {@code #} is its number and {@code $} the next. */
  private static String function(String start, int count, String part, String end) {
    return "define i32 @f(i32 %x, i32 %v0, i1 %c, ptr %p0) {\n"
        + start
        + "\n"
        + Fixtures.lines(
            count,
            index ->
                part.replace("#", Integer.toString(index))
                    .replace("$", Integer.toString(index + 1)))
        + end.replace("#", Integer.toString(count))
        + "}";
  }

  private static String printed(String ir) {
    return Fixtures.success(Fixtures.compile(ir, PRINT)).output().toString();
  }

  @Test
  void aChainInsideALoopIsOneRecurrence() {
    String ir =
        function(
            "e: br label %h h: %i = phi i32 [ 0, %e ], [ %last, %h ] %w0 = add i32 %i, 0",
            100_000,
            "%w$ = add i32 %w#, 1",
            "%last = add i32 %w#, 0 br i1 %c, label %h, label %z z: ret i32 0");
    assertThat(printed(ir)).contains("-->  {0,+,100000}<%h>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%d# = udiv i32 %v#, 3 %v$ = add i32 %v#, %d#",
        "%d# = add i32 %v#, %x %v$ = mul i32 %d#, %v#",
        "%d# = load i32, ptr %p0 %v$ = add nsw i32 %v#, %d#",
        "%c# = load i1, ptr %p0 %g# = getelementptr i8, ptr %p#, i64 8 %p$ = select i1 %c#, ptr %g#, ptr %p#"
      })
  void growingExpressionsBecomeUnknowns(String part) {
    String ir = function("", 20_000, part, "ret i32 0");
    String output = printed(ir);
    assertThat(output).containsPattern("-->  %[a-z]1\\d{4} U:");
    assertThat(output.length()).isLessThan(20 * ir.length());
  }

  @Test
  void aLoopWithManyExitsKeepsItsMaximum() {
    String ir =
        function(
            "e: br label %h h: %i = phi i32 [ 0, %e ], [ %j, %l ] %j = add i32 %i, 1 br label %b0",
            10_000,
            "b#: %n# = urem i32 %x, 1$ %t# = icmp ult i32 %i, %n# br i1 %t#, label %b$, label %z",
            "b#: br label %l l: br label %h z: ret i32 %i");
    assertThat(printed(ir))
        .contains(
            "Loop %h: <multiple exits> Unpredictable",
            "Loop %h: constant max backedge-taken count is");
  }

  @Test
  void subscriptsThatGrowAreGivenUp() {
    String remainders =
        "(".repeat(45)
            + "%i"
            + Fixtures.lines(45, index -> " * 3) mod " + (1001 - 2 * index)).replace('\n', ' ');
    String mlir =
        "func.func @f(%A: memref<?xi8>, %v: i8) { affine.for %i = 0 to 100 { affine.store %v, %A["
            + remainders
            + "] : memref<?xi8> } return }";
    String powers =
        function(
            "e: br label %h h: %i = phi i32 [ 0, %e ], [ %j, %h ] %j = add nsw i32 %i, 1 %w0 = add nsw i32 %i, %v0",
            1000,
            "%d# = add nsw i32 %w#, %x %w$ = mul nsw i32 %d#, %w#",
            "%p = getelementptr inbounds i8, ptr %p0, i32 %w# store i8 0, ptr %p br i1 %c, label %h, label %z z: ret i32 0");
    for (String ir : List.of(mlir, powers)) {
      assertThat(Fixtures.success(Fixtures.compile(ir, "print<da>")).output().toString())
          .contains("output [<>]!");
    }
  }

  @Test
  void exitValuesPassAlongARowOfLoops() {
    String ir =
        function(
            "br label %b0",
            2000,
            "b#: br label %h# h#: %i# = phi i32 [ %v#, %b# ], [ %v$, %h# ] %v$ = add i32 %i#, 1 %t# = icmp ne i32 %v$, $ br i1 %t#, label %h#, label %b$",
            "b#: ret i32 %v#");
    assertThat(Fixtures.success(Fixtures.compile(ir, "indvars")).ir().toString())
        .contains("ret i32 2000");
  }
}
