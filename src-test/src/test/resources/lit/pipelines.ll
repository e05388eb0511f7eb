; RUN: stride-opt < %s -passes=mem2reg -S | FileCheck %s
; RUN: stride-opt < %s -passes='require<aa>,mem2reg' -aa-pipeline=basic-aa -opaque-pointers -disable-verify -verify-dom-info -verify-roundtrip -S | FileCheck %s
; RUN: stride-opt -mem2reg -dce -S %s | FileCheck %s
; RUN: stride-opt -passes=mem2reg -passes dce -S %s | FileCheck %s --check-prefix=LAST
; RUN: stride-opt -mtriple x86_64-linux-gnu -S %s | FileCheck %s --check-prefix=TARGET

; RUN: not stride-opt -O2 %s 2>&1 | FileCheck %s --check-prefix=O2
; RUN: not stride-opt -passes='default<O2>' %s 2>&1 | FileCheck %s --check-prefix=DEFAULT
; RUN: not stride-opt -passes=mem2reg,gvn %s 2>&1 | FileCheck %s --check-prefix=GVN
; RUN: not stride-opt -passes='sroa<modify-cfg>' %s 2>&1 | FileCheck %s --check-prefix=PARAMETER
; RUN: not stride-opt -print-after=mem2rag %s 2>&1 | FileCheck %s --check-prefix=TYPO
; RUN: not stride-opt -aa-pipeline= %s 2>&1 | FileCheck %s --check-prefix=ALIAS
; RUN: not stride-opt -mtriple=z80 %s 2>&1 | FileCheck %s --check-prefix=NO-TARGET

; CHECK-LABEL: @f(
; CHECK-NEXT:    ret i64 %a

; LAST: load i64, ptr %x, align 4

; TARGET: target datalayout = "e-m:e-
; TARGET: target triple = "x86_64-unknown-linux-gnu"
; TARGET: load i64, ptr %x, align 8

; O2:        'O2' is a flag of opt {{.*}} | opt -S -O2
; DEFAULT:   | opt -S -passes='default<O2>'
; GVN:       'gvn' is a pass of opt {{.*}} | opt -S -passes=gvn
; PARAMETER: 'modify-cfg' is a parameter of opt's sroa
; TYPO:      the nearest is 'mem2reg'
; ALIAS:     alias analysis cannot be turned off
; NO-TARGET: 'z80' is no target triple

define i64 @f(i64 %a) {
  %x = alloca i64
  store i64 %a, ptr %x
  %v = load i64, ptr %x
  ret i64 %v
}
