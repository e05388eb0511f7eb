package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks which updates {@code polly-opt} may run in another order. */
class ReductionTest {
  /** It walks down the columns, so an interchange pays. The update computes {@code %new}. */
  private static final String NEST =
      """
      define i32 @f(i3 %size, ptr noalias %A, ptr noalias %B) {
      entry:
        %n = zext i3 %size to i64
        br label %i.loop
      i.loop:
        %i = phi i64 [ 0, %entry ], [ %i.next, %j.done ]
        %total = phi i32 [ 1, %entry ], [ %sum, %j.done ]
        %i.more = icmp slt i64 %i, %n
        br i1 %i.more, label %j.loop, label %i.done
      j.loop:
        %j = phi i64 [ 0, %i.loop ], [ %j.next, %latch ]
        %sum = phi i32 [ %total, %i.loop ], [ %new, %latch ]
        %j.more = icmp slt i64 %j, %n
        br i1 %j.more, label %body, label %j.done
      body:
        %from = getelementptr inbounds [32 x i32], ptr %A, i64 %j, i64 %i
        %a = load i32, ptr %from
        %to = getelementptr inbounds [32 x i32], ptr %B, i64 %j, i64 %i
        store i32 %a, ptr %to
        %c = icmp sgt i32 %a, 0
        UPDATE
        br label %latch
      latch:
        %j.next = add nsw i64 %j, 1
        br label %j.loop
      j.done:
        %i.next = add nsw i64 %i, 1
        br label %i.loop
      i.done:
        ret i32 %total
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      true  | %new = sub i32 %sum, %a
      false | %new = sub i32 %a, %sum
      true  | %new = xor i32 %a, %sum
          true  | %new = call i32 @llvm.umin.i32(i32 %sum, i32 %a)
          true  | %d = icmp sge i32 %sum, %a  %new = select i1 %d, i32 %sum, i32 %a
          false | %d = icmp sge i32 %sum, 3  %new = select i1 %d, i32 %sum, i32 %a
          false | %d = icmp sge i32 %sum, %a  %t = select i1 %d, i32 %sum, i32 %a  %e = icmp sge i32 %t, 9  %new = select i1 %e, i32 9, i32 %t
      false | %t = add i32 %sum, %a  %new = add i32 %t, %sum
      false | %t = mul i32 %sum, 3  %new = add i32 %t, %a
      false | %t = shl i32 %sum, 1  %new = add i32 %t, %a
      true  | %t = add i32 %sum, 2  %new = select i1 %c, i32 %t, i32 %sum
      false | %t = add i32 %sum, 2  %new = select i1 %c, i32 %t, i32 0
      true  | br i1 %c, label %x, label %y  x: %t = add i32 %sum, %a  br label %y  y: %new = phi i32 [ %t, %x ], [ %sum, %body ]
      false | br i1 %c, label %x, label %y  x: %t = add i32 %sum, %a  br label %y  y: %new = phi i32 [ %t, %x ], [ 0, %body ]
      true  | br i1 %c, label %x, label %y  x: %d = icmp sgt i32 %a, 2  br i1 %d, label %u, label %v  u: %t = add i32 %sum, %a  br label %v  v: %w = phi i32 [ %t, %u ], [ %sum, %x ]  br label %y  y: %new = phi i32 [ %w, %v ], [ %sum, %body ]
      false | br i1 %c, label %x, label %y  x: %d = icmp sgt i32 %a, 2  br i1 %d, label %u, label %v  u: %t = add i32 %sum, %a  br label %v  v: %w = phi i32 [ %t, %u ], [ 0, %x ]  br label %y  y: %new = phi i32 [ %w, %v ], [ %sum, %body ]
      false | %t = add i32 %sum, 2  %new = add i32 %a, 2
      false | %t = add i32 %sum, %a  %new = add i32 %t, 1  %row = icmp ne i64 %j, 1  br i1 %row, label %x, label %y  x: store i32 %t, ptr %to  br label %y  y:
      """)
  void onlyUpdatesThatCommuteAreReordered(boolean commutes, String update) {
    CompileResult.Success result =
        Core.success(NEST.replace("UPDATE", update), "polly-opt", Option.VALIDATE);
    assertThat(result.validation().verdict())
        .as(result.validation().reason())
        .isEqualTo(Verdict.AGREED);
    assertThat(result.metrics().passes().get(0).counters().get("interchanged") > 0)
        .isEqualTo(commutes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | i32   | %next = add nsw i32 %old, %x
          false | i32   | %next = sub i32 %x, %old
          false | i32   | %next = add i32 %old, %x  store i32 %next, ptr %to
          false | float | %next = fadd float %old, %x
          true  | float | %next = fadd reassoc float %old, %x
          true  | float | %next = call reassoc float @llvm.fmuladd.f32(float %x, float %x, float %old)
          false | float | %next = call reassoc float @llvm.fmuladd.f32(float %old, float %x, float %x)
          """)
  void anElementIsUpdatedInAnyOrderOnlyIfThatCommutes(
      boolean commutes, String type, String update) {
    String body =
        "%x = load T, ptr %from  %old = load T, ptr %S  ".replace("T", type)
            + update
            + "  store "
            + type
            + " %next, ptr %S  %new = add i32 %sum, 1";
    String ir = NEST.replace("%B) {", "%B, ptr noalias %S) {").replace("UPDATE", body);
    CompileResult.Success result = Core.success(ir, "polly-opt", Option.VALIDATE);
    assertThat(result.validation().verdict())
        .as(result.validation().reason())
        .isNotEqualTo(Verdict.DIFFERS);
    assertThat(result.metrics().passes().get(0).counters().get("interchanged") > 0)
        .isEqualTo(commutes);
  }
}
