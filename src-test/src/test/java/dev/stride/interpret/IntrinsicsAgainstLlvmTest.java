package dev.stride.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the rarer intrinsics against {@code lli}, and byte order against opt's folding. */
class IntrinsicsAgainstLlvmTest {
  /** Each line has a result type, and a call in which A and B are vectors and M is a mask. */
  private static final String CALLS =
      """
      {double, i32} | frexp.f64.i32(double 0x0000000000000003)
      {<2 x float>, <2 x i32>} | frexp.v2f32.v2i32(<2 x float> <float -12.0, float 0.0>)
      {half, i32} | frexp.f16.i32(half 0xH7BFF)
      {double, double} | modf.f64(double -3.0)
      {float, float} | modf.f32(float 0x7FF0000000000000)
      float | minimumnum.f32(float 0.0, float -0.0)
      i8 | smul.fix.i8(i8 -12, i8 6, i32 2)
      i8 | smul.fix.sat.i8(i8 -120, i8 64, i32 2)
      i8 | umul.fix.sat.i8(i8 200, i8 64, i32 2)
      i8 | sdiv.fix.i8(i8 -12, i8 8, i32 2)
      i8 | udiv.fix.sat.i8(i8 200, i8 1, i32 2)
      i8 | clmul.i8(i8 23, i8 45)
      <4 x i8> | experimental.vector.reverse.v4i8(A)
      i8 | experimental.vector.reduce.umax.v4i8(B)
      float | experimental.vector.reduce.v2.fadd.f32.v2f32(float 1.0, <2 x float> splat (float 2.5))
      <4 x i8> | vector.splice.v4i8(A, B, i32 -1)
      <4 x i8> | vector.splice.left.v4i8(A, B, i32 1)
      <4 x i8> | vector.splice.right.v4i8(A, B, i32 3)
      <8 x i8> | vector.interleave2.v8i8(A, B)
      {<2 x i8>, <2 x i8>} | vector.deinterleave2.v4i8(A)
      <4 x i8> | experimental.vector.compress.v4i8(A, M, B)
      i32 | experimental.cttz.elts.i32.v4i1(M, i1 true)
      <4 x i8> | vp.ctpop.v4i8(B, <4 x i1> splat (i1 true), i32 4)
      """;

  private static final String PRINT =
      """
      @format = constant [4 x i8] c"%x \\00"
      declare i32 @printf(ptr, ...)
      declare i32 @putchar(i32)
      define void @print(ptr %bytes) {
      entry:
        br label %loop
      loop:
        %i = phi i64 [0, %entry], [%next, %loop]
        %p = getelementptr i32, ptr %bytes, i64 %i
        %word = load i32, ptr %p
        call i32 (ptr, ...) @printf(ptr @format, i32 %word)
        %next = add i64 %i, 1
        %more = icmp ult i64 %next, 4
        br i1 %more, label %loop, label %end
      end:
        call i32 @putchar(i32 10)
        ret void
      }
      """;

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  @Test
  void intrinsicsGiveWhatLliGives() {
    List<String> lines = CALLS.lines().toList();
    StringBuilder ir = new StringBuilder(PRINT + "define i32 @main() {\n");
    for (int index = 0; index < lines.size(); index++) {
      String[] parts = lines.get(index).split(" \\| ", -1);
      String call =
          parts[1]
              .replaceAll("\\bA\\b", "<4 x i8> <i8 1, i8 2, i8 3, i8 4>")
              .replaceAll("\\bB\\b", "<4 x i8> <i8 5, i8 -6, i8 7, i8 8>")
              .replaceAll("\\bM\\b", "<4 x i1> <i1 0, i1 1, i1 1, i1 0>");
      ir.append(
          "%p# = alloca i128, align 16 store i128 0, ptr %p# %r# = call T @llvm.CALL\n"
              .concat(parts[0].startsWith("{") ? storesOfPair(parts[0]) : "store T %r#, ptr %p#")
              .concat(" call void @print(ptr %p#)\n")
              .replace("#", "" + index)
              .replace("T", parts[0])
              .replace("CALL", call));
    }
    ir.append("ret i32 0 }");
    List<String> expected = Llvm.run("lli", ir.toString()).clean().lines().toList();
    List<String> actual = Core.printed(ir.toString()).lines().toList();
    for (int index = 0; index < lines.size(); index++) {
      assertThat(actual.get(index)).as(lines.get(index)).isEqualTo(expected.get(index));
    }
  }

  /** The members are stored singly, so that no padding is printed. */
  private static String storesOfPair(String type) {
    String[] members = type.substring(1, type.length() - 1).split(", ", -1);
    return "%a# = extractvalue T %r#, 0 %b# = extractvalue T %r#, 1 %q# = getelementptr i8, ptr %p#, i64 8"
        + (" store " + members[0] + " %a#, ptr %p# store " + members[1] + " %b#, ptr %q#");
  }

  @ParameterizedTest
  @ValueSource(strings = {"e", "E", "E-p:32:32", "e-p:16:16"})
  void bytesAreInTheOrderThatOptAssumes(String layout) {
    List<String> types =
        List.of("i128", "<2 x i64>", "<4 x float>", "<8 x i16>", "<16 x i8>", "<32 x i4>", "fp128");
    StringBuilder ir = new StringBuilder("target datalayout = \"" + layout + "\"\n");
    ir.append("@g = constant {i16, i8, i8, float, i64} {i16 258, i8 3, i8 4, float 1.5, i64 77}\n");
    int count = 0;
    for (String from : types) {
      for (String to : types) {
        ir.append(
            """
            define TO @cast#(i128 noundef %x) {
              %a = bitcast i128 1512366075204170947332355369683137040 to FROM
              %b = bitcast FROM %a to TO
              ret TO %b
            }
            define i16 @memory#(FROM noundef %x) {
              %p = alloca i128
              store FROM %x, ptr %p, align 1
              %a = load TO, ptr %p, align 1
              store TO %a, ptr %p, align 1
              %q = getelementptr i8, ptr %p, i32 3
              %b = load i16, ptr %q, align 1
              ret i16 %b
            }
            """
                .replace("#", "" + count++)
                .replace("FROM", from)
                .replace("TO", to));
      }
    }
    ir.append("define i128 @global() { %a = load i128, ptr @g, align 1 ret i128 %a }");
    String folded =
        Llvm.opt(ir.toString(), "-S", "-passes=gvn,instcombine<no-verify-fixpoint>").clean();
    assertThat(folded).doesNotContain("load ");
    assertThat(Core.compare(ir.toString(), folded, 100_000).functions())
        .hasSize(2 * count + 1)
        .allSatisfy(each -> assertThat(each.verdict()).isEqualTo(Verdict.AGREED));
  }
}
