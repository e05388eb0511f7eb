; PASSES: instsimplify

@table = constant [2 x i32] [i32 5, i32 7]
@mutable = global i32 5

; CHECK-LABEL: @identities(
; CHECK-NEXT:  ret i32 %x
define i32 @identities(i32 %x, i32 %y) {
  %a = add i32 %x, %y
  %b = sub i32 %a, %y
  %one = shl i32 1, 0
  %c = mul i32 %b, %one
  %d = sext i32 %c to i64
  %e = trunc i64 %d to i32
  ret i32 %e
}

; CHECK-LABEL: @constants(
; CHECK-NEXT:  ret <2 x double> <double 7.000000e+00, double 3.500000e+00>
define <2 x double> @constants() {
  %v = load i32, ptr getelementptr (i32, ptr @table, i64 1)
  %f = sitofp i32 %v to double
  %a = insertelement <2 x double> splat (double 3.5), double %f, i32 0
  ret <2 x double> %a
}

; CHECK-LABEL: @needs_the_flag(
; CHECK-NEXT:  %wraps = mul i32 %x, 3
; CHECK-NEXT:  %b = sdiv i32 %wraps, 3
; CHECK-NEXT:  %r = xor i32 %x, %b
define i32 @needs_the_flag(i32 %x) {
  %exact = mul nsw i32 %x, 3
  %a = sdiv i32 %exact, 3
  %wraps = mul i32 %x, 3
  %b = sdiv i32 %wraps, 3
  %r = xor i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @signed_zero(
; CHECK-NEXT:  %b = fadd double %x, 0.0
; CHECK-NEXT:  ret double %b
define double @signed_zero(double %x) {
  %a = fadd double %x, -0.0
  %b = fadd double %a, 0.0
  %c = fadd nsz double %b, 0.0
  ret double %c
}

; CHECK-LABEL: @stays(
; CHECK-NEXT:  load volatile i32, ptr @table
; CHECK-NEXT:  load i32, ptr @mutable
; CHECK-NEXT:  add nsw
; CHECK-NEXT:  select i1 %c, i32 %sum, i32 undef
; CHECK-NEXT:  freeze
define i32 @stays(i1 %c) {
  %a = load volatile i32, ptr @table
  %b = load i32, ptr @mutable
  %sum = add nsw i32 %a, %b
  %s = select i1 %c, i32 %sum, i32 undef
  %f = freeze i32 %s
  ret i32 %f
}

; -----
; CHECK:      #dbg_value(i32 %x, !4
; CHECK-NEXT: ret i32 %x
define i32 @f(i32 %x) !dbg !3 {
  %a = or i32 %x, %x
    #dbg_value(i32 %a, !4, !DIExpression(), !5)
  ret i32 %a
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 7, column: 5, scope: !3)
