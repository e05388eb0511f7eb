package dev.stride.validate;

import dev.stride.core.validate.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only values that an inexact operation fed may differ, and only in proportion to them. */
class FloatToleranceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | %s = call double @llvm.sin.f64(double %x) %r = fmul double %s, 1.0e-9 | %s = call double @llvm.cos.f64(double %x) %r = fmul double %s, -7.0e-9
      DIFFERS | call double @llvm.sin.f64(double %x) %r = fadd double %x, 1.0 | %r = fadd double %x, 1.0000000001
      DIFFERS | call double @llvm.sin.f64(double %x) %r = fadd double %x, 0.0 | %r = fadd double %x, -0.0
      DIFFERS | %s = call double @llvm.sin.f64(double %x) %r = fadd double %s, 1.0 | %s = call double @llvm.sin.f64(double %x) %r = fadd double %s, 1.0000000001
      DIFFERS | %s = fadd fast double %x, %y store double %s, ptr %p %r = fdiv double %x, 3.0 | %s = fadd fast double %x, %y store double %s, ptr %p %r = fmul double %x, 0x3FD5555555555555
      AGREED  | %r = fdiv arcp double %x, 3.0 | %r = fmul arcp double %x, 0x3FD5555555555555
      AGREED  | %s = fadd fast double %x, %y %r = fsub fast double %s, %y | %r = fadd double %x, -0.0
      AGREED  | %s = fadd fast double %x, 1.0e10 %r = fadd fast double %s, -1.0e10 | %r = fadd double %x, -0.0
      AGREED  | %s = fmul fast double %x, 0.1 %t = fmul fast double %y, 0.1 %r = fsub fast double %s, %t | %s = fsub fast double %x, %y %r = fmul fast double %s, 0.1
      DIFFERS | %s = fmul fast double %x, 1.0e-30 %r = fmul fast double %s, %y | %s = fmul fast double %x, 1.0e-30 %r = fmul fast double %s, %x
      AGREED  | %r = call double @llvm.pow.f64(double %x, double 2.0) | %r = fmul double %x, %x
      AGREED  | %r = call double @llvm.fmuladd.f64(double %x, double %y, double 0.1) | %r = call double @llvm.fma.f64(double %x, double %y, double 0.1)
      DIFFERS | %s = fmul double %x, %y %r = fadd double %s, 0.1 | %r = call double @llvm.fmuladd.f64(double %x, double %y, double 0.1)
      DIFFERS | %r = fmul double %x, 0.0 | %r = fmul nsz double %x, 0.0
      """)
  void verdicts(Verdict expected, String before, String after) {
    String format =
        "double @f(double noundef %%x, double noundef %%y, ptr %%p) { %s ret double %%r }";
    Rewrites.check(expected, "", format.formatted(before), format.formatted(after));
  }
}
