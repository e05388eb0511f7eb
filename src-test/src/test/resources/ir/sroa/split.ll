; PASSES: sroa
; OPTIONS: remarks

; A load through a select sees a store that follows the select.
; CHECK: remark: split '%a' into registers [split]
; CHECK-LABEL: define i32 @selected(
; CHECK-NEXT: [[V:%.*]] = select i1 %c, i32 %x, i32 %y
; CHECK-NEXT: ret i32 [[V]]
define i32 @selected(i1 %c, i32 %x, i32 %y) {
  %a = alloca [2 x i32]
  call void @llvm.lifetime.start.p0(ptr %a)
  %second = getelementptr i8, ptr %a, i64 4
  store i32 %x, ptr %a
  store i32 0, ptr %second
  %p = select i1 %c, ptr %a, ptr %second
  store i32 %y, ptr %second
  %v = load i32, ptr %p
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %v
}
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

; -----
; PASSES: sroa,instsimplify

; CHECK-LABEL: define i32 @filled(
; CHECK-NEXT: ret i32 16843018
@table = constant [2 x i32] [i32 7, i32 9]
define i32 @filled() {
  %a = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 8, i1 false)
  %p = getelementptr i32, ptr %a, i64 1
  %q = getelementptr i32, ptr %a, i64 3
  %x = load i32, ptr %p
  %y = load i32, ptr %q
  %sum = add i32 %x, %y
  ret i32 %sum
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; -----

; CHECK-LABEL: define i32 @described(
; CHECK-NEXT: #dbg_value(i32 %x, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32)
; CHECK-NEXT: #dbg_value(i32 %y, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 32)
; CHECK-NEXT: ret i32 %y
define i32 @described(i32 %x, i32 %y) !dbg !3 {
  %a = alloca [2 x i32]
    #dbg_declare(ptr %a, !4, !DIExpression(), !7)
  %second = getelementptr i8, ptr %a, i64 4
  store i32 %x, ptr %a
  store i32 %y, ptr %second
  %v = load i32, ptr %second
  ret i32 %v
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "described", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "a", scope: !3, type: !5)
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 64, elements: !{})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)

; -----

; CHECK: '%indexed' stays in memory: {{.*}} [variable-offset]
; CHECK: '%passed' stays in memory: {{.*}} [address-escapes]
; CHECK: '%watched' stays in memory: {{.*}} [volatile-access]
; CHECK: '%punned' stays in memory: {{.*}} [mixed-types]
; CHECK: '%overrun' stays in memory: {{.*}} [out-of-bounds]
; CHECK: '%chosen' stays in memory: {{.*}} [address-escapes]
; CHECK: '%large' stays in memory: {{.*}} [not-small]
; CHECK-NOT: .sroa.
define void @kept(i64 %i, i1 %c, ptr %other) {
  %indexed = alloca [2 x i32]
  %passed = alloca [2 x i32]
  %watched = alloca [2 x i32]
  %punned = alloca [2 x i32]
  %overrun = alloca [2 x i32]
  %chosen = alloca [2 x i32]
  %p = getelementptr i32, ptr %indexed, i64 %i
  store i32 0, ptr %p
  call void @touch(ptr %passed)
  store volatile i32 0, ptr %watched
  %narrow = load i32, ptr %punned
  %wide = load i64, ptr %punned
  store i128 0, ptr %overrun
  %q = select i1 %c, ptr %chosen, ptr %other
  %v = load i32, ptr %q
  %large = alloca [65 x i32]
  ret void
}
declare void @touch(ptr)

; -----
; PASSES: sroa,instsimplify

; CHECK: ret i8 1
target datalayout = "E"
define i8 @first() {
  %a = alloca [2 x i8]
  store i16 258, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}
