; RUN: stride-opt -passes=mem2reg,dce -print-after-all -disable-output %s 2>&1 | FileCheck %s
; RUN: stride-opt -passes=mem2reg,dce -print-before=dce -filter-print-funcs=g -disable-output %s 2>&1 | FileCheck %s --check-prefix=ONE
; RUN: stride-opt -passes=mem2reg,dce -print-after=mem2reg -print-module-scope -disable-output %s 2>&1 | FileCheck %s --check-prefix=MODULE
; RUN: stride-opt -passes=dce,mem2reg -print-changed -disable-output %s 2>&1 | FileCheck %s --check-prefix=CHANGED
; RUN: stride-opt -passes=mem2reg -stats -time-passes -disable-output %s 2>&1 | FileCheck %s --check-prefix=REPORT

; The dumps are opt's, to the byte.
; RUN: stride-opt -passes=mem2reg,dce -print-before-all -print-after=dce -disable-output %s 2> %t.ours
; RUN: opt -passes=mem2reg,dce -print-before-all -print-after=dce -disable-output %s 2> %t.theirs
; RUN: diff %t.ours %t.theirs

; A log of dumps is no module.
; RUN: not stride-opt %t.ours 2>&1 | FileCheck %s --check-prefix=LOG

; CHECK:      *** IR Dump After PromotePass on f ***
; CHECK-NEXT: define i32 @f
; CHECK-NEXT:   ret i32 %a
; CHECK:      *** IR Dump After DCEPass on f ***
; CHECK:      *** IR Dump After PromotePass on g ***

; ONE-NOT:  @f
; ONE:      *** IR Dump Before DCEPass on g ***
; ONE-NOT:  IR Dump

; MODULE: *** IR Dump After PromotePass on [module] ***
; MODULE: declare void @d()

; CHANGED-NOT: DCEPass
; CHANGED:     *** IR Dump After PromotePass

; REPORT: ... Statistics Collected ...
; REPORT: 1 mem2reg - promoted
; REPORT: Pass execution timing report
; REPORT: {{[0-9.]+ \( *[0-9.]+%\)}} PromotePass

; LOG: error: {{.*}} the text is a log of 6 IR dumps

define i32 @f(i32 %a) {
  %x = alloca i32
  store i32 %a, ptr %x
  %v = load i32, ptr %x
  ret i32 %v
}

declare void @d()

define void @g() nounwind {
  call void @d() cold
  ret void
}
