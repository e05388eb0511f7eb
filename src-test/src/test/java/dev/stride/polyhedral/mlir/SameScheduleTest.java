package dev.stride.polyhedral.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One scheduler serves both languages, so a kernel gets the same loops from either. */
class SameScheduleTest {
  private static final String PASSES =
      "polly-canonicalize,print<polly-ast><optimize;vector-width=128>";

  /**
   * Each kernel is {@code C[target] = C[target] * 3 + first * second} in three loops of 200
   * iterations.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      i j | A i k | B k j | registers
      j i | A k i | B j k | registers
      k j | A k i | B k j | c2
      j k | C k j | A i j | c2
      k i | A k j | A k i | c2
      """)
  void bothLanguagesGetTheSameLoops(String target, String first, String second, String mark) {
    List<List<String>> accesses =
        Stream.of("C " + target, first, second).map(each -> List.of(each.split(" ", -1))).toList();
    String fromLlvm = loopsOf(llvm(accesses));
    assertThat(fromLlvm).contains(mark).isEqualTo(loopsOf(mlir(accesses)));
  }

  private static String loopsOf(String ir) {
    String listing = Core.success(ir, PASSES).output().toString();
    return listing.substring(listing.indexOf("for (")).replaceAll("Stmt_\\w+", "S");
  }

  private static String mlir(List<List<String>> accesses) {
    List<String> elements =
        accesses.stream()
            .map(each -> "%%%s[%%%s, %%%s] : memref<200x200xi64>".formatted(each.toArray()))
            .toList();
    return """
        func.func @f(%%A: memref<200x200xi64>, %%B: memref<200x200xi64>, %%C: memref<200x200xi64>) {
          %%three = arith.constant 3 : i64
          affine.for %%i = 0 to 200 {
            affine.for %%j = 0 to 200 {
              affine.for %%k = 0 to 200 {
                %%old = affine.load %s
                %%x = affine.load %s
                %%y = affine.load %s
                %%scaled = arith.muli %%old, %%three : i64
                %%term = arith.muli %%x, %%y : i64
                %%new = arith.addi %%scaled, %%term : i64
                affine.store %%new, %1$s
              }
            }
          }
          return
        }
        """
        .formatted(elements.toArray());
  }

  private static String llvm(List<List<String>> accesses) {
    List<String> elements =
        accesses.stream()
            .map(
                each ->
                    "getelementptr inbounds [200 x i64], ptr %%%s, i64 %%%s, i64 %%%s"
                        .formatted(each.toArray()))
            .toList();
    return """
        define void @f(ptr %%A, ptr %%B, ptr %%C) {
        entry:
          br label %%outer
        outer:
          %%i = phi i64 [ 0, %%entry ], [ %%i.next, %%outer.end ]
          br label %%middle
        middle:
          %%j = phi i64 [ 0, %%outer ], [ %%j.next, %%middle.end ]
          br label %%inner
        inner:
          %%k = phi i64 [ 0, %%middle ], [ %%k.next, %%inner ]
          %%r = %s
          %%p = %s
          %%q = %s
          %%old = load i64, ptr %%r
          %%x = load i64, ptr %%p
          %%y = load i64, ptr %%q
          %%scaled = mul i64 %%old, 3
          %%term = mul i64 %%x, %%y
          %%new = add i64 %%scaled, %%term
          store i64 %%new, ptr %%r
          %%k.next = add nsw i64 %%k, 1
          %%k.more = icmp slt i64 %%k.next, 200
          br i1 %%k.more, label %%inner, label %%middle.end
        middle.end:
          %%j.next = add nsw i64 %%j, 1
          %%j.more = icmp slt i64 %%j.next, 200
          br i1 %%j.more, label %%middle, label %%outer.end
        outer.end:
          %%i.next = add nsw i64 %%i, 1
          %%i.more = icmp slt i64 %%i.next, 200
          br i1 %%i.more, label %%outer, label %%done
        done:
          ret void
        }
        """
        .formatted(elements.toArray());
  }
}
