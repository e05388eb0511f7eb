package dev.stride.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.RunTask;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.interpret.library.LibFuncs;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rewrites of library calls and intrinsics a comparison accepts. */
class LibraryCallTest {
  private static final String DECLARATIONS =
      """
      @s = constant [4 x i8] c"abc\\00"
      declare i32 @ffs(i32)
      declare i64 @fls(i32)
      declare i32 @flsll(i64)
      declare i32 @memcmp(ptr, ptr, i64)
      declare i64 @strlcpy(ptr, ptr, i64)
      declare i64 @strlcat(ptr, ptr, i64)
      declare i64 @fwrite(ptr, i64, i64, ptr)
      declare ptr @__memset_chk(ptr, i32, i64, i64)
      declare void @memset_pattern4(ptr, ptr, i64)
      declare ptr @_ZnwmSt11align_val_tRKSt9nothrow_t(i64, i64, ptr)
      declare void @_ZdlPvmSt11align_val_t(ptr, i64, i64)
      declare ptr @make()
      declare float @fminf(float, float)
      declare float @frexpf(float, ptr)
      declare ptr @objc_retain(ptr)
      """;

  private static void check(Verdict verdict, String header, String before, String after) {
    String start = DECLARATIONS + header + " { ";
    FunctionVerdict actual =
        Core.compare(start + before + " }", start + after + " }", 200_000).functions().get(0);
    assertThat(actual.verdict()).as("%s", actual).isEqualTo(verdict);
  }

  @Test
  void knowsWhatLlvmKnows() {
    Llvm.require();
    List<String> names =
        Llvm.run("llvm-tli-checker", "", "--dump-tli")
            .clean()
            .lines()
            .skip(1)
            .filter(line -> line.contains("'"))
            .map(line -> line.split("'", -1)[1])
            .toList();
    assertThat(names).hasSizeGreaterThan(500).allMatch(LibFuncs::isKnown);
    assertThat(LibFuncs.isKnown("ffsf")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AGREED  | %r = call i32 @ffs(i32 8) ret i32 %r           | ret i32 4
      DIFFERS | %r = call i32 @ffs(i32 8) ret i32 %r           | ret i32 3
      DIFFERS | %r = call i32 @ffs(i32 8) nobuiltin ret i32 %r | ret i32 4
      DIFFERS | %r = call i64 @fls(i32 8) ret i32 0            | ret i32 0
      AGREED  | %r = call i32 @flsll(i64 -1) ret i32 %r        | ret i32 64
      DIFFERS | %a = alloca i32 %r = call i32 @memcmp(ptr %a, ptr %a, i64 4) ret i32 0 | unreachable
      AGREED  | store i8 poison, ptr %p %r = call i32 @memcmp(ptr %p, ptr @s, i64 1) ret i32 %r | store i8 0, ptr %p ret i32 poison
      AGREED  | %n = call i64 @strlcpy(ptr %p, ptr @s, i64 2) %r = trunc i64 %n to i32 ret i32 %r | store i16 97, ptr %p, align 1 ret i32 3
      AGREED  | store i16 120, ptr %p %n = call i64 @strlcat(ptr %p, ptr @s, i64 4) %r = trunc i64 %n to i32 ret i32 %r | store i32 u0x626178, ptr %p, align 1 ret i32 4
      AGREED  | %n = call i64 @fwrite(ptr @s, i64 1, i64 0, ptr %p) ret i32 0 | ret i32 0
      AGREED  | call ptr @__memset_chk(ptr %p, i32 0, i64 2, i64 2) ret i32 0 | store i16 0, ptr %p, align 1 ret i32 0
      DIFFERS | call ptr @__memset_chk(ptr %p, i32 0, i64 2, i64 1) ret i32 0 | ret i32 0
      AGREED  | call void @memset_pattern4(ptr %p, ptr @s, i64 5) ret i32 0 | store i40 u0x6100636261, ptr %p, align 1 ret i32 0
      AGREED  | call void @llvm.experimental.memset.pattern.p0.i16.i64(ptr %p, i16 1, i64 2, i1 0) ret i32 0 | store i32 65537, ptr %p, align 1 ret i32 0
      AGREED  | %a = call ptr @_ZnwmSt11align_val_tRKSt9nothrow_t(i64 4, i64 64, ptr @s) store i8 0, ptr %a, align 64 call void @_ZdlPvmSt11align_val_t(ptr %a, i64 4, i64 64) ret i32 0 | ret i32 0
      AGREED  | call float @frexpf(float 8.0, ptr %p) ret i32 0 | store i32 4, ptr %p, align 4 ret i32 0
      AGREED  | call ptr @llvm.objc.retain(ptr %p) ret i32 0 | call ptr @objc_retain(ptr %p) nounwind ret i32 0
      AGREED  | call ptr @make() ["clang.arc.attachedcall"(ptr @objc_retain)] ret i32 0 | %a = call ptr @make() call ptr @objc_retain(ptr %a) nounwind ret i32 0
      DIFFERS | call ptr @make() ["clang.arc.attachedcall"(ptr @objc_retain)] ret i32 0 | call ptr @make() ret i32 0
      AGREED  | %r = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> <i32 4, i32 5>, <2 x i1> <i1 1, i1 0>, i32 9) ret i32 %r | ret i32 4
      AGREED  | %v = call <6 x i32> @llvm.vector.interleave3.v6i32(<2 x i32> poison, <2 x i32> <i32 4, i32 5>, <2 x i32> poison) %r = extractelement <6 x i32> %v, i32 4 %d = udiv i32 1, %r ret i32 %r | ret i32 5
      AGREED  | %c = call i1 @llvm.allow.runtime.check(metadata !"x") %r = zext i1 %c to i32 ret i32 %r | ret i32 0
      """)
  void calls(Verdict verdict, String before, String after) {
    check(verdict, "define i32 @f(ptr noundef %p)", before, after);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AGREED  | ieee               | %r = ADD(float %x, float 1.0, metadata !"round.tonearest", IGNORE) | %r = fadd float %x, 1.0
      AGREED  | ieee               | %r = ADD(float %x, float 1.0, metadata !"round.upward", IGNORE) | %r = ADD(float %x, float 1.0, metadata !"round.dynamic", IGNORE)
      DIFFERS | ieee               | %r = ADD(float %x, float 1.0, metadata !"round.dynamic", IGNORE) | %r = ADD(float %x, float 1.0, metadata !"round.upward", IGNORE)
      DIFFERS | ieee               | %r = ADD(float %x, float -0.0, metadata !"round.dynamic", IGNORE) | %r = fadd float %x, -0.0
      DIFFERS | ieee               | %r = ADD(float %x, float -0.0, metadata !"round.downward", IGNORE) | %r = fadd float %x, -0.0
      DIFFERS | ieee               | call void @llvm.set.rounding(i32 1) %r = fneg float %x | %r = fneg float %x
      DIFFERS | ieee               | call void @llvm.set.rounding(i32 0) %r = fneg float %x | %r = fneg float %x
      AGREED  | ieee               | %r = call float @llvm.fptrunc.round.f32.f64(double 0.1, metadata !"round.downward") | %r = fneg float 0xBFB9999980000000
      AGREED  | ieee               | %p = call {float, float} @llvm.sincospi.f32(float 1.0) %r = extractvalue {float, float} %p, 1 | %r = fneg float 1.0
      AGREED  | ieee               | %r = call float @fminf(float %x, float 0.0) | %r = call nsz float @llvm.minnum.f32(float %x, float 0.0)
      AGREED  | ieee,preserve-sign | %r = fmul float 0xB800000000000000, 4.0 | %r = fneg float 0.0
      DIFFERS | ieee               | %r = fmul float 0xB800000000000000, 4.0 | %r = fneg float 0.0
      DIFFERS | preserve-sign      | %r = fneg float 0x3800000000000000 | %r = fneg float 0.0
      AGREED  | positive-zero,ieee | %r = fmul float 0x3810000000000000, 0.5 | %r = fneg float -0.0
      AGREED  | positive-zero,ieee | %r = fmul float 0x3810000000000000, 0.5 | %r = fneg float 0xB800000000000000
      """)
  void floats(Verdict verdict, String denormals, String before, String after) {
    check(
        verdict,
        "define float @f(float noundef %x) \"denormal-fp-math\"=\"" + denormals + "\"",
        constrained(before),
        constrained(after));
  }

  private static String constrained(String body) {
    return body.replace("ADD", "call float @llvm.experimental.constrained.fadd.f32")
            .replace("IGNORE", "metadata !\"fpexcept.ignore\"")
        + " ret float %r";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AGREED  | call void @llvm.va_copy(ptr %m, ptr %l) va_arg ptr %l, i32 %r = va_arg ptr %m, i32 | %r = va_arg ptr %l, i32
      DIFFERS | va_arg ptr %l, i32 %r = va_arg ptr %l, i32 | %r = va_arg ptr %l, i32
      DIFFERS | %r = va_arg ptr %l, i32 | call void @llvm.va_end(ptr %l) %r = va_arg ptr %l, i32
      """)
  void variadicArguments(Verdict verdict, String before, String after) {
    String start = "%l = alloca ptr %m = alloca ptr call void @llvm.va_start(ptr %l) ";
    check(
        verdict,
        "define i32 @f(...)",
        start + before + " ret i32 %r",
        start + after + " ret i32 %r");
  }

  @ParameterizedTest
  @CsvSource({"e, 513", "E, 258"})
  void buffersAreInTheByteOrderOfTheModule(String order, String expected) {
    String ir =
        "target datalayout = \"%s\" define i16 @f(ptr %%p) { %%r = load i16, ptr %%p ret i16 %%r }";
    Map<String, Object> bytes = Map.of("type", "i8", "values", List.of(1, 2));
    assertThat(Core.run(ir.formatted(order), "f", bytes).report().results().get(0))
        .hasToString(expected);
  }

  @Test
  void variadicArgumentsComeFromABuffer() {
    String ir =
        "define i32 @f(...) { %l = alloca ptr call void @llvm.va_start(ptr %l) va_arg ptr %l, i32 %r = va_arg ptr %l, i32 ret i32 %r }";
    Map<String, Object> slots = Map.of("name", "...", "type", "i64", "values", List.of(4, 5));
    FunctionRun.Request order = new FunctionRun.Request("f", List.of(), List.of(slots), false);
    CompileResult result = new RunTask(Core.job(ir, "ir"), order, Budget.unlimited()).run();
    assertThat(((CompileResult.Executed) result).report().results().get(0)).hasToString("5");
  }

  @ParameterizedTest
  @CsvSource({"8, AGREED, 1", "8, DIFFERS, 2", "16, AGREED, 1", "16, DIFFERS, 2"})
  void smallPointers(int width, Verdict verdict, int stored) {
    String start =
        "target datalayout = \"p:%d:8\" @g = global i8 0 define void @f(ptr %%p, ptr %%q) { "
            .formatted(width);
    String before =
        "%a = alloca ptr store ptr %q, ptr %a %b = load ptr, ptr %a store i16 1, ptr %b store i8 0, ptr @g ret void }";
    String after = "store i16 " + stored + ", ptr %q store i8 0, ptr @g ret void }";
    assertThat(Core.compare(start + before, start + after, 200_000).functions().get(0).verdict())
        .isEqualTo(verdict);
  }
}
