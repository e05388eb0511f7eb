; PASSES: dce

declare ptr @malloc(i64)

; CHECK-LABEL: define i32 @removed(
; CHECK-NEXT:  store i32 1
; CHECK-NEXT:  %kept = add i32 %x, 2
; CHECK-NEXT:  ret i32 %kept
define i32 @removed(i32 %x, ptr %p) {
  %slot = alloca i32, i32 %x
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 1, ptr %p
  %stale = load i32, ptr %p
  %a = add i32 %x, %stale
  %b = sdiv i32 %a, %a
  %kept = add i32 %x, 2
  %c = call i32 @llvm.smax.i32(i32 %b, i32 %kept)
  %d = load atomic i32, ptr %p unordered, align 4
  %e = call ptr @malloc(i64 4)
  call void @llvm.assume(i1 true)
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret i32 %kept
}

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %cell = alloca i32
  %r = call i32 @removed(i32 40, ptr %cell)
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}

; -----
; OPTIONS: remarks
; INCONCLUSIVE: kept: .* ends in time
declare i32 @pure() nounwind willreturn memory(read)
declare i32 @spins() nounwind memory(none)
declare i32 @writes() nounwind willreturn
declare ptr @malloc(i64)

define void @kept(ptr %p, i1 %c) {
entry:
; CHECK: [[@LINE+1]]:3: remark: '%spin' is unused, but this 'call' may throw or never return [has-effects]
  %spin = call i32 @spins()
; CHECK: [[@LINE+1]]:3: remark: '%write' is unused, but this 'call' may write memory, {{.*}} [has-effects]
  %write = call i32 @writes()
; CHECK: [[@LINE+1]]:3: remark: removed this 'call', which nothing needs [removed]
  %gone = call i32 @pure()
  %bundled = call i32 @pure() [ "unknown"() ]
  %volatile = load volatile i32, ptr %p
  %ordered = load atomic i32, ptr %p acquire, align 4
  %own = call ptr @malloc(i64 4) nobuiltin
  call void @llvm.assume(i1 %c)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
}

; CHECK:      %spin = call
; CHECK-NEXT: %write = call
; CHECK-NEXT: %bundled = call
; CHECK-NEXT: %volatile = load
; CHECK-NEXT: %ordered = load
; CHECK-NEXT: %own = call
; CHECK-NEXT: @llvm.assume
; CHECK:      %i = phi

; -----
; Debug records keep nothing alive, and describe what is erased through what is left.
; OPTIONS: remarks
; CHECK:      remark: removed this 'load', which nothing needs [removed] at größe.c:7:5
; CHECK:      define void @f(
; CHECK-NEXT: #dbg_value(i8 %x, !4, !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_constu, 3, DW_OP_minus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32), !5)
; CHECK-NEXT: #dbg_declare(ptr %p, !6, !DIExpression(DW_OP_plus_uconst, 12), !5)
; CHECK-NEXT: #dbg_value(i32 poison, !4, !DIExpression(), !5)
; CHECK-NEXT: ret void
define void @f(i8 %x, ptr %p) !dbg !3 {
  %wide = sext i8 %x to i32
  %less = sub i32 %wide, 3
    #dbg_value(i32 %less, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !5)
  %field = getelementptr {i8, i32}, ptr %p, i64 1, i32 1
    #dbg_declare(ptr %field, !6, !DIExpression(), !5)
  %loaded = load i32, ptr %p, !dbg !5
    #dbg_value(i32 %loaded, !4, !DIExpression(), !5)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "größe.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 7, column: 5, scope: !3)
!6 = !DILocalVariable(name: "field", scope: !3)
