; RUN: stride-opt -passes=mem2reg -pass-remarks=mem2reg -disable-output %s 2>&1 | FileCheck %s --check-prefix=PASSED --implicit-check-not=remark:
; RUN: stride-opt -passes=mem2reg -pass-remarks-missed='.*' -disable-output %s 2>&1 | FileCheck %s --check-prefix=MISSED --implicit-check-not=remark:
; RUN: stride-opt -passes=mem2reg --remarks -pass-remarks=mem2reg -disable-output %s 2>&1 | FileCheck %s --check-prefixes=PASSED,MISSED
; RUN: stride-opt -passes='mem2reg,print<scalar-evolution>' -pass-remarks-analysis=. -disable-output %s 2>&1 | FileCheck %s --check-prefix=ANALYSIS --implicit-check-not=remark:
; RUN: not stride-opt -passes=mem2reg --fail-on-remark address-escapes -disable-output %s 2>&1 | FileCheck %s --check-prefix=GATE --implicit-check-not=remark:
; RUN: not stride-opt -passes=mem2reg --fail-on-remark adress-escapes %s 2>&1 | FileCheck %s --check-prefix=TYPO

; PASSED-DAG: remark: {{.*}} [promoted]
; MISSED-DAG: remark: a.c:7:5: {{.*}} [address-escapes]
; ANALYSIS:   remark: {{.*}} [counted]
; GATE:       error: a.c:7:5: {{.*}} [address-escapes]
; TYPO:       the nearest is 'address-escapes'

declare void @use(ptr)

define void @f() !dbg !3 {
entry:
  %kept = alloca i32
  %gone = alloca i32
  call void @use(ptr %kept), !dbg !4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 5, scope: !3)
